package dev.reprise.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final WindowPolicy POLICY = new WindowPolicy(50, 300);

  @Property(seed = "1", tries = 300)
  void windowsCoverTheSourceWithinThePolicy(
      @ForAll @LongRange(max = 5000) long length,
      @ForAll @IntRange(min = 1, max = 100) int min,
      @ForAll @IntRange(max = 300) int slack,
      @ForAll @Size(max = 80) Set<@IntRange(max = 6000) Integer> places) {
    List<Boundary> boundaries =
        places.stream().sorted().map(at -> new Boundary(at, at % 10 / 10.0)).toList();
    List<Window> windows =
        Planner.cut(new Span(0, length), boundaries, new WindowPolicy(min, min + slack));

    Plan plan = new Plan("", windows);
    long end = 0;
    for (int ordinal = 0; ordinal < windows.size(); ordinal++) {
      Span span = windows.get(ordinal).span();
      assertThat(span.start()).isEqualTo(end);
      assertThat(span.length())
          .isBetween(ordinal == windows.size() - 1 ? 0L : min, (long) min + slack);
      assertThat(plan.ordinalAt(span.start())).isEqualTo(ordinal);
      end = span.end();
    }
    assertThat(end).isEqualTo(length);
  }

  private static long firstEnd(long length, Boundary... boundaries) {
    return Planner.cut(new Span(0, length), List.of(boundaries), POLICY).get(0).span().end();
  }

  @Test
  void endsOneWindowEarlySoThatTheNextReachesAPause() {
    assertThat(
            firstEnd(
                620,
                new Boundary(230, 0.9),
                new Boundary(290, 1),
                new Boundary(330, 1),
                new Boundary(560, 0.2)))
        .isEqualTo(230);
  }

  @Test
  void spendsAWindowRatherThanCutThroughAWord() {
    assertThat(firstEnd(590, new Boundary(200, 1), new Boundary(295, 0.15), new Boundary(400, 1)))
        .isEqualTo(200);
  }

  @Test
  void prefersAGoodBoundaryNearTheEnd() {
    assertThat(
            firstEnd(
                560,
                new Boundary(100, 1),
                new Boundary(270, 0.9),
                new Boundary(295, 0.2),
                new Boundary(301, 1)))
        .isEqualTo(270);
  }

  @Test
  void leavesNoScrapForTheLastWindow() {
    assertThat(firstEnd(305, new Boundary(150, 0.8), new Boundary(240, 0.3), new Boundary(299, 1)))
        .isEqualTo(150);
  }
}
