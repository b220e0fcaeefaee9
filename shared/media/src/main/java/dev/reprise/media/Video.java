package dev.reprise.media;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.port.SourceBytes;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** The frames of a video track. */
final class Video implements Pictures {
  private final VideoCursor exact;
  private final Skimmer skimmer;
  private final Painter painter = new Painter();

  Video(SourceBytes source, Container container, SeekIndex index) {
    exact = new VideoCursor(new VideoPackets(source, container, index), index.frameNs(), null);
    skimmer = new Skimmer(new VideoPackets(source, container, index), index.frameNs());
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
              .formatted(Timestamps.clock(timeNs)));
    }
    return painter.paint(frame, Orientation.of(frame), longestSide);
  }

  @Override
  public Skim skim(Span span) {
    return skimmer.skim(span);
  }

  @Override
  public void close() {
    exact.close();
    skimmer.close();
    painter.close();
  }
}
