package dev.reprise.media;

import static dev.reprise.core.port.MediaReader.Decoder.NS_PER_SAMPLE;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes sound by laying each run that touches a span onto silence, and hands on for pictures. */
final class SpanDecoder implements MediaReader.Decoder {
  /** Below this, a span is silenced rather than refused, however short it is. */
  private static final long TOLERATED_DAMAGE_NS = Times.SECOND_NS;

  private final List<Run> runs;
  private final @Nullable SampleCursor cursor;
  private final Pictures pictures;

  SpanDecoder(SourceBytes source, SeekIndex index, String format) {
    runs = index.runs();
    Container container = index.container();
    cursor =
        container == null
            ? null
            : new SampleCursor(
                new TrackReader(source, container, index.audio(), true, false),
                index.unpackedMarks(),
                index.drifts());
    pictures = container == null ? new Still(source, format) : new Video(source, container, index);
  }

  @Override
  public Picture picture(long timeNs, int longestSide) {
    return pictures.at(timeNs, longestSide);
  }

  @Override
  public Skim skim(Span span) {
    return pictures.skim(span);
  }

  @Override
  public float[] samples(Span span) {
    return samples(span, null);
  }

  @Override
  public float[] channel(Span span, int channel, int count) {
    return samples(span, new Downmix.Solo(channel, count));
  }

  private float[] samples(Span span, Downmix.@Nullable Solo solo) {
    long first = Math.floorDiv(span.start(), NS_PER_SAMPLE);
    float[] samples = new float[Math.toIntExact(Math.floorDiv(span.end(), NS_PER_SAMPLE) - first)];
    if (cursor == null) {
      return samples;
    }
    cursor.forget(solo);
    long soundNs = 0;
    try {
      for (Run run : runs) {
        soundNs += lay(cursor, run, first, samples) * NS_PER_SAMPLE;
      }
    } catch (RuntimeException e) {
      // A demuxer whose read has failed stays failed, and the caller may try again.
      cursor.close();
      throw e;
    }
    if (cursor.damagedNs() > Math.max(TOLERATED_DAMAGE_NS, soundNs / 2)) {
      throw new BadInputException(
          "most of the sound from %s to %s cannot be decoded; copy or export the file again"
              .formatted(
                  Timestamps.clock(Math.max(0, span.start())), Timestamps.clock(span.end())));
    }
    return samples;
  }

  /** Returns how many of the samples, which begin at {@code first}, the run covers. */
  private static long lay(SampleCursor cursor, Run run, long first, float[] samples) {
    long origin = nearestSample(run.startNs());
    long from = Math.max(first, Math.max(0, origin));
    long to = Math.min(first + samples.length, nearestSample(run.endNs()));
    if (from >= to) {
      return 0;
    }
    Span output = new Span(from - origin, to - origin);
    Resampler resampler = new Resampler(run.rate());
    Span needed = resampler.inputFor(output);
    float[] input = new float[Math.toIntExact(needed.length())];
    long start = Math.max(0, needed.start());
    long end = Math.min(run.samples(), needed.end());
    cursor.read(
        run.firstSample() + start, run.firstSample() + end, input, (int) (start - needed.start()));
    resampler.resample(input, output, samples, (int) (from - first));
    return output.length();
  }

  private static long nearestSample(long ns) {
    return Math.floorDiv(ns + NS_PER_SAMPLE / 2, NS_PER_SAMPLE);
  }

  @Override
  public void close() {
    pictures.close();
    if (cursor != null) {
      cursor.close();
    }
  }
}
