package dev.reprise.media;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.port.SourceBytes;
import java.util.ArrayList;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** The frames of a video track. */
final class Video implements Pictures {
  private final VideoCursor exact;
  private final VideoCursor hasty;
  private final Painter painter = new Painter();

  Video(SourceBytes source, Container container, SeekIndex index) {
    exact = new VideoCursor(new VideoPackets(source, container, index), index.frameNs(), false);
    hasty = new VideoCursor(new VideoPackets(source, container, index), index.frameNs(), true);
  }

  @Override
  public Picture at(long timeNs, int longestSide) {
    try {
      exact.moveTo(timeNs);
    } catch (RuntimeException e) {
      exact.reset();
      throw e;
    }
    AVFrame frame = exact.frame();
    if (frame == null) {
      throw new BadInputException(
          "the video at %s cannot be decoded; copy or export the file again"
              .formatted(Times.clock(timeNs)));
    }
    return painter.paint(frame, Orientation.of(frame), longestSide);
  }

  @Override
  public Skim skim(Span span) {
    Skim skim = new Skim(new ArrayList<>(), new ArrayList<>());
    try {
      skim(span, skim);
      // Inexact frames drift, so what the next skim shows must not depend on this one.
      hasty.stopDecoding();
    } catch (RuntimeException e) {
      hasty.reset();
      if (!(e instanceof BadInputException)) {
        throw e;
      }
    }
    return skim;
  }

  private void skim(Span span, Skim into) {
    hasty.moveTo(Math.max(0, span.start()));
    long stillNs = span.start();
    long nextNs;
    do {
      nextNs = hasty.nextNs();
      AVFrame frame = hasty.frame();
      if (frame != null) {
        into.glimpses().add(new Skim.Frame(frame.pts(), painter.glimpse(frame)));
      }
      for (; stillNs < nextNs && stillNs <= span.end(); stillNs += Skim.STILL_STEP_NS) {
        if (frame != null) {
          Picture still = painter.paint(frame, Orientation.of(frame), Skim.STILL_SIDE);
          into.stills().add(new Skim.Frame(stillNs, still));
        }
      }
    } while (nextNs <= span.end() && hasty.step());
  }

  @Override
  public void close() {
    exact.close();
    hasty.close();
    painter.close();
  }
}
