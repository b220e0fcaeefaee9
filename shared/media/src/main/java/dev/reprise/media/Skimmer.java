package dev.reprise.media;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** Skims a video. Where a span overlaps the last, it carries on and decodes nothing twice. */
final class Skimmer implements AutoCloseable {
  private final Lulls lulls = new Lulls();
  private final VideoCursor cursor;
  private final Painter painter = new Painter();
  private final List<Skim.Frame> glimpses = new ArrayList<>();
  private final List<Skim.Frame> stills = new ArrayList<>();
  private @Nullable Span last;
  private long stillNs;

  Skimmer(VideoPackets packets, long frameNs) {
    cursor = new VideoCursor(packets, frameNs, lulls);
  }

  Skim skim(Span span) {
    try {
      if (followsLast(span)) {
        dropBefore(span.start());
      } else {
        startAt(span.start());
      }
      readTo(span.end());
      last = span;
    } catch (RuntimeException e) {
      last = null;
      cursor.reset();
      if (!(e instanceof BadInputException)) {
        throw e;
      }
    }
    return new Skim(List.copyOf(glimpses), List.copyOf(stills));
  }

  private boolean followsLast(Span span) {
    return last != null
        && last.start() <= span.start()
        && span.start() <= last.end()
        && last.end() <= span.end()
        && (span.start() - last.start()) % Skim.STILL_STEP_NS == 0;
  }

  /** The frame that is shown at the start stays. */
  private void dropBefore(long startNs) {
    long begun = glimpses.stream().filter(frame -> frame.timeNs() <= startNs).count();
    glimpses.subList(0, (int) Math.max(0, begun - 1)).clear();
    stills.removeIf(still -> still.timeNs() < startNs);
  }

  private void startAt(long startNs) {
    glimpses.clear();
    stills.clear();
    stillNs = startNs;
    lulls.stillsFrom(startNs);
    cursor.moveTo(Math.max(0, startNs));
    glimpse();
  }

  private void readTo(long endNs) {
    while (true) {
      long nextNs = cursor.nextNs();
      for (; stillNs < nextNs && stillNs <= endNs; stillNs += Skim.STILL_STEP_NS) {
        AVFrame frame = cursor.frame();
        if (frame != null) {
          Picture still = painter.paint(frame, Orientation.of(frame), Skim.STILL_SIDE);
          stills.add(new Skim.Frame(stillNs, still));
        }
      }
      if (nextNs > endNs || !cursor.step()) {
        return;
      }
      glimpse();
    }
  }

  private void glimpse() {
    AVFrame frame = cursor.frame();
    if (frame != null) {
      glimpses.add(new Skim.Frame(frame.pts(), painter.glimpse(frame)));
    }
  }

  @Override
  public void close() {
    cursor.close();
    lulls.close();
    painter.close();
  }
}
