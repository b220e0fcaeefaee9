package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.export.Format;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.testing.ToyEyes;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class VideoTest {
  private static final String ONE_EYE = "outputs:\n  a: {kind: see, required: false}\n";
  private static final String SPEECH = "outputs: {speech: {kind: transcribe}}\n";

  private final World world = new World();
  private final ToyEyes eyes = world.kinds.eyes;

  private String add(byte[] video, String recipe) {
    world.files.put("film", video);
    return world.add("film", recipe);
  }

  private List<Long> framesAfterThePoster() {
    return world.media.frames.subList(1, world.media.frames.size());
  }

  private List<Span> failed(String id, String output) {
    return world.results(id).get(output).stream()
        .filter(result -> result.error() != null)
        .map(PublishedDocument.Result::span)
        .toList();
  }

  private void retry(String id) {
    world.engine.operator().retry(id);
    world.drain();
  }

  private static Span seconds(long start, long end) {
    return new Span(start * Times.SECOND_NS, end * Times.SECOND_NS);
  }

  @Test
  void outputsShareOneDecodeAndEqualPreprocessing() {
    String id = add(ToyEyes.video(90), ONE_EYE + "  b: {kind: see, model: toy/other, frames: 3}");

    int shots = world.results(id).get("a").size();
    assertThat(shots).isGreaterThan(12);
    assertThat(eyes.seen).hasSize(2 * shots);
    assertThat(framesAfterThePoster()).isSorted().doesNotHaveDuplicates().hasSize(3 * shots);
    assertThat(eyes.preparations).isEqualTo(3 * shots);
  }

  @Test
  void framesTooLargeToHoldTogetherAreStillDecodedInOnePass() {
    List<Integer> decodedSoFar = new ArrayList<>();
    eyes.onPiece = span -> decodedSoFar.add(framesAfterThePoster().size());

    add(ToyEyes.video(28), ONE_EYE + "  b: {kind: see, model: toy/other, frames: 2, side: 4000}");

    assertThat(framesAfterThePoster()).isSorted().hasSize(12);
    assertThat(new TreeSet<>(decodedSoFar)).contains(3, 6, 9, 12);
  }

  @Test
  void aRepairDecodesAndComputesItsGapsAlone() {
    eyes.onPiece =
        span -> {
          if (span.equals(seconds(7, 14))) {
            throw new BadInputException("not this one");
          }
        };
    String id = add(ToyEyes.video(90), ONE_EYE);
    eyes.onPiece = span -> {};
    eyes.seen.clear();
    world.media.frames.clear();
    world.media.skimmed.clear();

    retry(id);

    assertThat(failed(id, "a")).isEmpty();
    assertThat(eyes.seen).containsExactly(seconds(7, 14));
    assertThat(world.media.frames).containsExactly(10_500_000_000L);
    assertThat(world.media.skimmed).isEmpty();
  }

  @Test
  void damageFailsItsOwnPiecesAndThePosterFailsNothing() {
    byte[] video = ToyEyes.video(90);
    video[5] = ToyMedia.DAMAGED_FRAME;
    video[17] = ToyMedia.DAMAGED_FRAME;

    String id = add(video, ONE_EYE);

    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(failed(id, "a")).containsExactly(seconds(14, 21));
    assertThat(world.open(id).poster()).isEmpty();
  }

  @Test
  void aCopyHasItsOwnPosterAndThumbnails() {
    add(ToyEyes.video(90), ONE_EYE);
    world.media.frames.clear();
    world.files.put("copy", ToyEyes.video(90));

    PublishedDocument copy = world.open(world.add("copy", ONE_EYE));

    assertThat(framesAfterThePoster()).isEmpty();
    assertThat(copy.poster().orElseThrow().bytes()).containsOnly(1);
    assertThat(copy.thumbnail(14 * Times.SECOND_NS).orElseThrow().bytes()).containsOnly(3);
    assertThat(copy.manifest().refs())
        .contains(copy.manifest().content().poster())
        .allMatch(ref -> ref.key().contains(copy.manifest().document()));
  }

  @Test
  void shotsAreWholeHoweverWindowsDivideThem() {
    String csv =
        Format.SHOTS.text(
            world.open(add(ToyEyes.video(16), SPEECH + "windows: {interval: 5s, overlap: 1s}")),
            Span.ALL);

    assertThat(csv).isEqualTo("start,end\n0.000,7.000\n7.000,14.000\n14.000,16.000\n");
  }

  @Test
  void aTranscriptOfAVideoNeedsNoFrameAndNoPictureModel() {
    add(ToyEyes.video(90), SPEECH);

    assertThat(framesAfterThePoster()).isEmpty();
    assertThat(eyes.loaded).isEmpty();
  }

  @Test
  void detectorsShareOneSkimAndTheirModelsDecideThePlan() {
    String recipe = SPEECH + "windows: {preset: audio_video%s}";
    String first = world.open(add(ToyEyes.video(90), recipe.formatted(""))).plan().id();
    assertThat(world.media.skimmed)
        .containsExactly(seconds(0, 30), seconds(30, 60), seconds(60, 90));

    String id = world.add("film", recipe.formatted(", models: {meaning: toy/other}"));

    assertThat(world.open(id).plan().id()).isNotEqualTo(first);
  }

  @Test
  void aSoundHasTheSamePlanUnderEveryWeighting() {
    world.files.put("talk", ToyMedia.recording(4, 1));
    Plan plain = world.open(world.add("talk", SPEECH)).plan();

    assertThat(world.open(world.add("talk", SPEECH + "windows: {preset: audio_video}")).plan())
        .isEqualTo(plain);
    assertThat(eyes.loaded).isEmpty();
  }

  @Test
  void noPlanIsMadeWithoutAModelThatItNames() {
    eyes.onLoad =
        () -> {
          throw new RefusedException("no such weights");
        };

    String id = add(ToyEyes.video(90), SPEECH + "windows: {preset: video}");

    assertThat(world.status(id).state()).isEqualTo(State.FAILED);
  }

  @Test
  void speechEndsInPausesAndKeepsItsWindow() {
    String id = add(ToyEyes.video(40), SPEECH + "windows: {interval: 11s}");

    assertThat(world.results(id).get("speech"))
        .map(result -> Map.entry(result.ordinal(), result.span()))
        .containsExactly(
            Map.entry(0, seconds(0, 10)),
            Map.entry(1, seconds(10, 20)),
            Map.entry(2, seconds(20, 33)),
            Map.entry(3, seconds(33, 40)));
  }

  @Test
  void anOptionalOutputWhoseModelIsUnknownWaitsForIt() {
    world.kinds.missing.add("toy/eye");
    String id = add(ToyEyes.video(20), ONE_EYE);
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(world.results(id).get("a"))
        .isNotEmpty()
        .allMatch(result -> result.error().contains("there is no model toy/eye"));

    world.kinds.missing.clear();
    retry(id);

    assertThat(failed(id, "a")).isEmpty();
  }

  @Test
  void anOptionalOutputDoesNotWaitForAnUnreachableHub() {
    eyes.onLoad =
        () -> {
          throw new OutageException("the hub is not answering");
        };
    String id = add(ToyEyes.video(20), ONE_EYE);
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(failed(id, "a")).hasSize(3);

    eyes.onLoad = () -> {};
    world.add("film", ONE_EYE);

    assertThat(failed(id, "a")).isEmpty();
  }
}
