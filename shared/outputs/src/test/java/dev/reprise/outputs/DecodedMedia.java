package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Timeline;
import dev.reprise.media.testing.MemorySource;
import java.util.List;

/** A file in memory, as a detector or a producer sees it. */
final class DecodedMedia implements Media, AutoCloseable {
  private final MediaReader reader;
  private final Timeline timeline;
  private final MediaReader.Decoder decoder;

  DecodedMedia(MediaReader reader, byte[] file) {
    this.reader = reader;
    MemorySource source = new MemorySource(file);
    timeline = reader.join(List.of(reader.scan(source, null, null, file.length)));
    decoder = reader.open(source, timeline);
  }

  long durationNs() {
    return timeline.durationNs();
  }

  @Override
  public float[] samples(Span span) {
    return decoder.samples(span);
  }

  @Override
  public float[] channel(Span span, int channel, int count) {
    return decoder.channel(span, channel, count);
  }

  @Override
  public List<Picture> pictures(Frames frames) {
    return frames.timesNs().stream().map(at -> decoder.picture(at, frames.longestSide())).toList();
  }

  @Override
  public Skim skim(Span span) {
    return decoder.skim(span);
  }

  @Override
  public byte[] jpeg(Picture picture) {
    return reader.jpeg(picture);
  }

  @Override
  public byte[] bytes(Span span) {
    throw new AssertionError("only a text is read as bytes");
  }

  @Override
  public void close() {
    decoder.close();
  }
}
