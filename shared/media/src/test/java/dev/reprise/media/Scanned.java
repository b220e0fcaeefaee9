package dev.reprise.media;

import static dev.reprise.core.port.MediaReader.Decoder.NS_PER_SAMPLE;
import static dev.reprise.core.port.MediaReader.Decoder.SAMPLE_RATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.output.Picture;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import dev.reprise.media.testing.MemorySource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source with its timeline, and the checks that every format must pass. */
record Scanned(MemorySource source, Timeline timeline) {
  static final MediaReader READER = new FfmpegReader(/* strideBytes= */ 0);

  static Scanned of(byte[] bytes) {
    MemorySource source = new MemorySource(bytes);
    return new Scanned(source, scan(source, 1));
  }

  static Scanned of(Recording recording) {
    return of(recording.bytes());
  }

  static Timeline scan(SourceBytes source, int steps) {
    return scan(source, steps, null);
  }

  Scanned onTrack(int track) {
    return new Scanned(source, scan(source, 3, track));
  }

  private static Timeline scan(SourceBytes source, int steps, @Nullable Integer track) {
    List<JsonNode> slices = new ArrayList<>();
    JsonNode slice = null;
    for (int step = 1; step <= steps; step++) {
      slice = READER.scan(source, track, slice, source.size() * step / steps);
      slices.add(slice);
    }
    return READER.join(slices);
  }

  static byte[] joined(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  static Span span(double fromSeconds, double toSeconds) {
    return new Span(Math.round(fromSeconds * 1e9), Math.round(toSeconds * 1e9));
  }

  double seconds() {
    return timeline.durationNs() / 1e9;
  }

  float[] samples(Span span) {
    try (MediaReader.Decoder decoder = open()) {
      return decoder.samples(span);
    }
  }

  MediaReader.Decoder open() {
    return READER.open(source, timeline);
  }

  Picture picture(long timeNs, int longestSide) {
    try (MediaReader.Decoder decoder = open()) {
      return decoder.picture(timeNs, longestSide);
    }
  }

  float[] whole() {
    return samples(new Span(0, timeline.durationNs()));
  }

  /** The root mean square difference from the tone, heard {@code delay} seconds late. */
  double distanceFromTone(double from, double to, double delay) {
    float[] samples = samples(span(from, to));
    double sum = 0;
    for (int i = 0; i < samples.length; i++) {
      sum += Math.pow(samples[i] - Recording.tone(from - delay + i / (double) SAMPLE_RATE), 2);
    }
    return Math.sqrt(sum / samples.length);
  }

  /** Decodes uneven windows in shuffled order, on one decoder and on fresh ones, and joins them. */
  private float[] joinedWindows() {
    float[] joined = new float[(int) (timeline.durationNs() / NS_PER_SAMPLE)];
    Random random = new Random(1);
    List<Span> windows = new ArrayList<>();
    for (long start = 0; start < joined.length; ) {
      long end = Math.min(joined.length, start + 1 + random.nextInt(1 + joined.length / 4));
      windows.add(new Span(start * NS_PER_SAMPLE, end * NS_PER_SAMPLE));
      start = end;
    }
    Collections.shuffle(windows, random);
    try (MediaReader.Decoder reused = open()) {
      for (Span window : windows) {
        float[] samples = reused.samples(window);
        assertThat(Arrays.mismatch(samples, samples(window)))
            .as("first difference between a reused and a fresh decoder in %s", window)
            .isEqualTo(-1);
        System.arraycopy(
            samples, 0, joined, (int) (window.start() / NS_PER_SAMPLE), samples.length);
      }
    }
    return joined;
  }

  void assertAlikeInPieces() {
    assertThat(scan(source, 37)).as("the timeline of a scan in steps").isEqualTo(timeline);
    assertThat(largestDifference(whole(), joinedWindows())).as("of a sample").isZero();
  }

  static double largestDifference(float[] one, float[] other) {
    return IntStream.range(0, one.length)
        .mapToDouble(i -> Math.abs(one[i] - other[i]))
        .max()
        .orElse(0);
  }

  /** By one decoder that is never started afresh, as a player has it. */
  float[] inOnePass() {
    ObjectNode changed = (ObjectNode) Json.tree(timeline);
    changed.withObject("/index").put("drifts", false);
    return new Scanned(source, Json.read(changed, Timeline.class)).whole();
  }
}
