package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.plan.Boundary;
import dev.reprise.inference.vision.PictureModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the video turns to something else, with or without a cut, from the vectors of a frame
 * every few seconds. Another view of the same scene is a weak boundary, or none.
 */
record MeaningDetector(Runners<PictureModel> encoders, @Nullable Model model) implements Detector {
  /** Cosines: from the first, where a boundary has no strength, to the second, where it has all. */
  private static final double SAME = 0.7;

  private static final double UNRELATED = 0.2;

  /** In levels. Frames that are closer than this are not worth a model's time. */
  private static final double BARELY_CHANGED = 4;

  @Override
  public String name() {
    return MEANING;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.PICTURE;
  }

  @Override
  public String defaultModel() {
    return EmbedPictures.DEFAULT_MODEL;
  }

  @Override
  public Detector using(Model chosen) {
    return new MeaningDetector(encoders, chosen);
  }

  @Override
  public void prepare() {
    encoders.use(requireNonNull(model), encoder -> encoder);
  }

  @Override
  public List<Boundary> detect(Span slice, Media media) {
    Skim skim = Glimpse.around(slice, media);
    List<Glimpse> frames = Glimpse.of(skim);
    Map<Picture, float[]> vectors = new HashMap<>();
    List<Boundary> boundaries = new ArrayList<>();
    for (int i = 1; i < skim.stills().size(); i++) {
      Skim.Frame before = skim.stills().get(i - 1);
      Skim.Frame after = skim.stills().get(i);
      long at = sharpestChange(frames, before.timeNs(), after.timeNs()).orElse(-1);
      if (at > 0 && at >= slice.start() && at < slice.end()) {
        double cosine =
            Cosine.of(
                vectors.computeIfAbsent(before.picture(), this::vector),
                vectors.computeIfAbsent(after.picture(), this::vector));
        double strength = Math.min(1, (SAME - cosine) / (SAME - UNRELATED));
        if (strength > 0) {
          boundaries.add(new Boundary(at, Math.round(strength * 100) / 100.0));
        }
      }
    }
    return boundaries;
  }

  private float[] vector(Picture picture) {
    return encoders.use(requireNonNull(model), encoder -> encoder.run(List.of(picture)).get(0));
  }

  /** The frame between two times that differs most from the one before, if much changes at all. */
  private static OptionalLong sharpestChange(List<Glimpse> frames, long fromNs, long toNs) {
    int[] between =
        IntStream.range(1, frames.size())
            .filter(i -> frames.get(i).timeNs() > fromNs && frames.get(i).timeNs() <= toNs)
            .toArray();
    if (between.length == 0
        || frames.get(between[0] - 1).difference(frames.get(between[between.length - 1]))
            < BARELY_CHANGED) {
      return OptionalLong.empty();
    }
    int sharpest =
        Collections.max(
            IntStream.of(between).boxed().toList(),
            Comparator.comparingDouble(i -> frames.get(i).difference(frames.get(i - 1))));
    return OptionalLong.of(frames.get(sharpest).timeNs());
  }
}
