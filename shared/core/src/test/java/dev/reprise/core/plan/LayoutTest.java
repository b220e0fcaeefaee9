package dev.reprise.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Detector;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final long TENTH_NS = Times.SECOND_NS / 10;

  private static Signal signal(String detector, double weight, IntStream tenths) {
    return new Signal(
        detector, weight, tenths.sorted().mapToObj(at -> new Boundary(at * TENTH_NS, 1)).toList());
  }

  private static long firstEnd(double silence, double cut) {
    List<Signal> signals =
        List.of(
            signal(Detector.SILENCE, silence, IntStream.of(272, 295)),
            signal(Detector.CUT, cut, IntStream.of(270)));
    WindowPolicy policy = new WindowPolicy(50 * TENTH_NS, 300 * TENTH_NS);
    return Layout.windows(new Span(0, 900 * TENTH_NS), signals, policy).get(0).span().end()
        / TENTH_NS;
  }

  @Test
  void boundariesThatAgreeWinAndTheHeavierSetsThePlace() {
    assertThat(firstEnd(1, 0)).isEqualTo(295);
    assertThat(firstEnd(0.7, 0.3)).isEqualTo(272);
    assertThat(firstEnd(0.3, 0.7)).isEqualTo(270);
  }

  @Property(seed = "1", tries = 300)
  void underEveryPolicyWindowsCoverTheSourceAndSpeechIsDividedOnceInPauses(
      @ForAll @IntRange(min = 1, max = 2000) int length,
      @ForAll @IntRange(min = 10, max = 300) int max,
      @ForAll @IntRange(min = 1, max = 10) int minTenths,
      @ForAll @IntRange(max = 5) int overlapTenths,
      @ForAll @IntRange(max = 2) int cutHalves,
      @ForAll @Size(max = 30) Set<@IntRange(min = 1, max = 2000) Integer> cuts) {
    Signal pauses =
        signal(
            Detector.SILENCE,
            1 - cutHalves / 2.0,
            IntStream.iterate(0, at -> at < length, at -> at + 17));
    Signal shots =
        signal(
            Detector.CUT,
            cutHalves / 2.0,
            cuts.stream().mapToInt(at -> at).filter(at -> at < length));
    long maxNs = max * TENTH_NS;
    WindowPolicy policy =
        new WindowPolicy(maxNs * minTenths / 10, maxNs, maxNs * overlapTenths / 10);

    List<Window> windows =
        Layout.windows(new Span(0, length * TENTH_NS), List.of(pauses, shots), policy);

    long end = 0;
    long spokenTo = 0;
    for (Window window : windows) {
      assertThat(window.span().start()).isEqualTo(Math.max(0, end - policy.overlap()));
      assertThat(window.span().length()).isLessThanOrEqualTo(maxNs);
      end = window.span().end();
      for (Span speech : window.splitSpeech(300 * TENTH_NS)) {
        assertThat(speech.start()).isEqualTo(spokenTo);
        assertThat(speech.start() % (17 * TENTH_NS)).as("distance from a pause").isZero();
        spokenTo = speech.end();
      }
    }
    assertThat(List.of(end, spokenTo)).containsOnly(length * TENTH_NS);
    assertThat(new Plan("", windows).shots()).hasSize(shots.boundaries().size() + 1);
  }
}
