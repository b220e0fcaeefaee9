package dev.reprise.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.State;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Coverage;
import dev.reprise.core.testing.Death;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input, failing producers and outages. */
class FailureTest {
  private static final byte[] TALK = ToyMedia.recording(100, 1);
  private static final Set<Long> BAD_WINDOWS = Set.of(7L, 8L, 61L);

  private final World world = new World();

  private static long window(ToyKinds.Ask ask) {
    return ask.span().start() / (30 * Times.SECOND_NS);
  }

  private void failOnBadWindows(String generation) {
    world.kinds.onAsk =
        ask -> {
          if (ask.model().generation().equals(generation) && BAD_WINDOWS.contains(window(ask))) {
            throw new BadInputException("cannot hear");
          }
        };
  }

  @Test
  void onlyFailedWindowsAreAskedAgainAndTheRestIsPublished() {
    failOnBadWindows("ear1");
    String id = world.publish("talk", TALK);

    assertThat(world.kinds.asked("transcribe")).isEqualTo(100 + 3 * 2);
    assertThat(world.status(id).state()).isEqualTo(State.FAILED);
    Coverage speech = world.status(id).outputs().get("speech");
    assertThat(List.of(speech.complete(), speech.failed(), speech.terminal()))
        .containsExactly(97, 3, 3);
    assertThat(world.status(id).errors()).first().isEqualTo("speech at 3:30: cannot hear");
    assertThat(world.results(id).get("meaning")).hasSize(97);
  }

  @Test
  void anOptionalOutputOnlyDegrades() {
    failOnBadWindows("other-ear1");
    world.files.put("talk", TALK);
    String id = world.add("talk", new Request(null, List.of("second"), null));

    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(world.status(id).degraded()).isTrue();
  }

  @Test
  void aBatchThatThrowsBlamesOnlyItsBadPiece() {
    world.kinds.onAsk =
        ask -> {
          if (ask.kind().equals("transcribe") && window(ask) == 1) {
            throw new IllegalStateException("native fault\nwith a second line");
          }
        };
    String id = world.publish("talk", TALK);

    assertThat(world.status(id).errors()).containsExactly("speech at 0:30: native fault");
  }

  @Test
  void aFailedReplacementNeverDisplacesAGoodOutput() {
    String id = world.publish("talk", TALK);
    failOnBadWindows("ear2");
    world.kinds.generations.put("toy/ear", "ear2");
    world.add("talk", Request.DEFAULT);

    assertThat(world.status(id).state()).isEqualTo(State.FAILED);
    assertThat(world.status(id).outputs().get("speech").failed()).isEqualTo(3);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
  }

  @Test
  void aWindowThatKillsItsWorkerEndsAsOneFailure() {
    world.kinds.onAsk =
        ask -> {
          if (ask.kind().equals("transcribe") && window(ask) == 41) {
            throw new Death();
          }
        };
    String id = world.publish("talk", TALK);
    for (int deaths = 1; world.status(id).state().isBusy(); deaths++) {
      assertThat(deaths).isLessThanOrEqualTo(5);
      world.add("talk", Request.DEFAULT);
    }

    assertThat(world.status(id).errors())
        .singleElement()
        .asString()
        .startsWith("speech at 20:30: the process died 3 times");
    assertThat(world.status(id).outputs().get("speech").complete()).isEqualTo(99);
  }

  @Test
  void outagesSpendNoAttempts() {
    world.kinds.onAsk =
        ask -> {
          throw new OutageException("the hub is away");
        };
    world.files.put("talk", TALK);
    for (int i = 0; i < 20; i++) {
      assertThatThrownBy(() -> world.add("talk", Request.DEFAULT)).hasMessage("the hub is away");
    }
    world.kinds.onAsk = ask -> {};
    String id = world.add("talk", Request.DEFAULT);

    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.status(id).counts().interruptions()).isZero();
  }

  @Test
  void aSourceThatCannotBeReachedKeepsItsResults() {
    String id = world.publish("talk", TALK);
    byte[] bytes = world.files.unplug("talk");

    assertThatThrownBy(() -> world.add("talk", Request.DEFAULT))
        .isInstanceOf(SourceUnavailableException.class);
    assertThat(world.status(id).unavailable()).isEqualTo("unplugged");
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));

    world.files.plugIn("talk", bytes);
    world.add("talk", Request.DEFAULT);
    assertThat(world.status(id).unavailable()).isNull();
  }

  @Test
  void aDriveUnpluggedInMidRunLosesOneGroup() {
    world.atAsk(50, () -> world.files.unplug("talk"));
    String id = world.publish("talk", TALK);
    assertThat(world.status(id).state()).isEqualTo(State.FAILED);

    world.files.plugIn("talk", TALK);
    world.add("talk", Request.DEFAULT);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.kinds.asked("transcribe")).isLessThanOrEqualTo(102);
  }

  @Test
  void aFileOverwrittenWithRubbishFailsAndKeepsTheOldResults() {
    world.publish("talk", TALK);
    String id = world.publish("talk", new byte[] {1, 2, 3});

    assertThat(world.status(id).errors()).containsExactly("not a toy recording");
    assertThat(world.status(id).earlierVersion()).isTrue();
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void aTextInUtf16IsReadAsTheSameInUtf8(String charset) {
    String text = "Größe, 語 and 🎙 all.\r\n".repeat(1000);

    String wide = world.publish("wide.txt", ("\uFEFF" + text).getBytes(Charset.forName(charset)));

    assertThat(world.results(wide))
        .isNotEmpty()
        .isEqualTo(world.results(world.publish("plain.txt", text.getBytes(UTF_8))));
  }

  @Test
  void textsThatCannotBeTakenSayWhy() {
    Map.of(
            "the file is empty", Map.entry("a.txt", new byte[0]),
            "Save it as UTF-8",
                Map.entry("b.txt", "\uFEFFwords".getBytes(Charset.forName("UTF-32LE"))),
            "not UTF-8", Map.entry("c.txt", "déjà vu".getBytes(StandardCharsets.ISO_8859_1)),
            "holds text", Map.entry("d.MP3", "<html>Not found</html>".getBytes(UTF_8)))
        .forEach(
            (cause, file) ->
                assertThat(world.status(world.publish(file.getKey(), file.getValue())).errors())
                    .singleElement()
                    .asString()
                    .contains(cause));
  }
}
