package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.plan.Boundary;
import dev.reprise.inference.voice.Segmenter;
import dev.reprise.inference.voice.Tracks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds where one voice gives way to another. It needs no vectors, as it never asks whose. */
record SpeakerDetector(Runners<Segmenter> segmenters, @Nullable Model model) implements Detector {
  private static final long CONTEXT_NS = 5 * Times.SECOND_NS;

  /** A word thrown in is no change of speaker. */
  private static final int LEAST_FRAMES = Tracks.framesIn(0.5);

  /** Across a longer pause, tracks say nothing of who is who. */
  private static final int LONGEST_GAP_FRAMES = Tracks.framesIn(4);

  /** Where the two talk at once, a window's end would cut through words. */
  private static final double OVERLAPPED = 0.4;

  private record Solo(int track, Tracks.Range frames) {}

  @Override
  public String name() {
    return "speaker";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.AUDIO;
  }

  @Override
  public String defaultModel() {
    return Diarize.DEFAULT_SEGMENTER;
  }

  @Override
  public Detector using(Model chosen) {
    return new SpeakerDetector(segmenters, chosen);
  }

  @Override
  public void prepare() {
    segmenters.use(requireNonNull(model), segmenter -> segmenter);
  }

  @Override
  public List<Boundary> detect(Span slice, Media media) {
    Span clip = new Span(Math.max(0, slice.start() - CONTEXT_NS), slice.end() + CONTEXT_NS);
    float[] samples = media.samples(clip);
    Tracks tracks = segmenters.use(requireNonNull(model), segmenter -> segmenter.segment(samples));
    List<Solo> solos =
        IntStream.range(0, tracks.talking().size())
            .boxed()
            .flatMap(
                track ->
                    Tracks.ranges(tracks.alone(track)).stream()
                        .map(frames -> new Solo(track, frames)))
            .filter(solo -> solo.frames().length() >= LEAST_FRAMES)
            .sorted(Comparator.comparingInt(solo -> solo.frames().from()))
            .toList();
    List<Boundary> boundaries = new ArrayList<>();
    for (int i = 1; i < solos.size(); i++) {
      Solo before = solos.get(i - 1);
      Solo after = solos.get(i);
      int gap = after.frames().from() - before.frames().to();
      int middle = before.frames().to() + gap / 2;
      long at = tracks.timeNs(middle, clip);
      if (before.track() != after.track()
          && gap <= LONGEST_GAP_FRAMES
          && at >= slice.start()
          && at < slice.end()) {
        boolean both = tracks.talking().stream().filter(track -> track.get(middle)).count() > 1;
        boundaries.add(new Boundary(at, both ? OVERLAPPED : 1));
      }
    }
    return boundaries;
  }
}
