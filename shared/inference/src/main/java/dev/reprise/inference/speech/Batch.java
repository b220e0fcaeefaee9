package dev.reprise.inference.speech;

import static ai.onnxruntime.OnnxJavaType.FLOAT;
import static ai.onnxruntime.OnnxJavaType.INT32;
import static ai.onnxruntime.OnnxJavaType.INT64;
import static ai.onnxruntime.OnnxJavaType.INT8;
import static dev.reprise.inference.speech.WhisperSettings.FRAMES;

import ai.onnxruntime.OnnxJavaType;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.runtime.Tensors;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One thread's memory for decoding several windows together. Each has a row in every cache. The
 * encoder writes into a row and the decoder updates it, both in place.
 */
final class Batch {
  private static final int MAX_ROWS = 8;
  private static final int CACHE_BUDGET_BYTES = 128 << 20;

  private final WhisperSettings settings;
  private final Session encoder;
  private final Session decoder;
  private final ByteBuffer memory;
  private final ByteBuffer samples = Tensors.allocate(WhisperSettings.SAMPLES * Float.BYTES);
  private final ByteBuffer tokens = Tensors.allocate(MAX_ROWS * Integer.BYTES);
  private final ByteBuffer positions = Tensors.allocate(MAX_ROWS * Integer.BYTES);
  private final ByteBuffer bestText = Tensors.allocate(MAX_ROWS * Long.BYTES);
  private final ByteBuffer alignment = Tensors.allocate(MAX_ROWS * FRAMES * Float.BYTES);
  private final ByteBuffer odds;

  /** What the encoder writes, and what only the decoder does. */
  private final List<Cache> encoded = new ArrayList<>();

  private final List<Cache> caches = new ArrayList<>();

  Batch(WhisperSettings settings, Session encoder, Session decoder) {
    this.settings = settings;
    this.encoder = encoder;
    this.decoder = decoder;
    long largestRow = rowBytes(settings.maxTokens());
    memory =
        Tensors.allocate(
            (int) Math.max(largestRow, Math.min(MAX_ROWS * largestRow, CACHE_BUDGET_BYTES)));
    odds = Tensors.allocate(MAX_ROWS * oddsWidth() * Float.BYTES);
  }

  /** Empties the batch, lays it out for sequences of this length, and says how many then fit. */
  int reset(int maxTokens) {
    int rows = (int) Math.min(MAX_ROWS, memory.capacity() / rowBytes(maxTokens));
    memory.clear();
    encoded.clear();
    caches.clear();
    int count = 2 * settings.layers();
    long heads = settings.heads();
    encoded.add(carve(EncoderGraph.SCALES, FLOAT, rows, count, settings.width()));
    for (int index = 0; index < count; index++) {
      encoded.add(
          carve(EncoderGraph.audio(index), INT8, rows, heads, FRAMES, settings.headWidth()));
      caches.add(
          carve(DecoderGraph.history(index), FLOAT, rows, heads, maxTokens, settings.headWidth()));
    }
    caches.addAll(encoded);
    return rows;
  }

  private long rowBytes(int maxTokens) {
    return 2L * settings.layers() * settings.width() * (FRAMES + (maxTokens + 1L) * Float.BYTES);
  }

  private Cache carve(String name, OnnxJavaType type, int rows, long... rowShape) {
    int rowBytes = (int) LongStream.of(rowShape).reduce(type.size, (a, b) -> a * b);
    ByteBuffer buffer = memory.slice(memory.position(), rows * rowBytes);
    memory.position(memory.position() + buffer.capacity());
    return new Cache(name, type, buffer, rowBytes, LongStream.of(rowShape).boxed().toList());
  }

  /** Puts up to 30 seconds of sound into a row. */
  void encode(int row, float[] sound) {
    FloatBuffer padded = samples.asFloatBuffer().put(sound);
    padded.put(new float[padded.remaining()]);
    try (Tensors inputs = new Tensors();
        Tensors outputs = new Tensors()) {
      inputs.add(EncoderGraph.SAMPLES, FLOAT, samples, 1, 1, WhisperSettings.SAMPLES);
      encoded.forEach(cache -> cache.bind(outputs, cache.name(), row, 1));
      encoder.run(inputs, outputs);
    }
  }

  /** Fills the gap that a finished window left, since the rows in use must come first. */
  void move(int from, int to) {
    for (Cache cache : caches) {
      int bytes = cache.rowBytes();
      cache.buffer().put(to * bytes, cache.buffer(), from * bytes, bytes);
    }
  }

  /** Sets what a row is fed in the next step. The row forgets all from that position on. */
  void feed(int row, int token, int position) {
    tokens.putInt(row * Integer.BYTES, token);
    positions.putInt(row * Integer.BYTES, position);
  }

  /** Runs the decoder on the first {@code rows} rows. */
  List<Prediction> step(int rows) {
    try (Tensors inputs = new Tensors();
        Tensors outputs = new Tensors()) {
      inputs.add(DecoderGraph.TOKENS, INT32, tokens, rows, 1);
      inputs.add(DecoderGraph.POSITIONS, INT32, positions, rows);
      for (Cache cache : caches) {
        cache.bind(inputs, cache.name(), 0, rows);
        if (!cache.name().equals(EncoderGraph.SCALES)) {
          cache.bind(outputs, DecoderGraph.updated(cache.name()), 0, rows);
        }
      }
      outputs.add(DecoderGraph.BEST_TEXT, INT64, bestText, rows, 1, 1);
      outputs.add(DecoderGraph.ODDS, FLOAT, odds, rows, 1, oddsWidth());
      outputs.add(DecoderGraph.ALIGNMENT, FLOAT, alignment, rows, 1, 1, FRAMES);
      decoder.run(inputs, outputs);
    }
    return IntStream.range(0, rows).mapToObj(this::prediction).toList();
  }

  private Prediction prediction(int row) {
    FloatBuffer rowOdds = odds.asFloatBuffer().position(row * oddsWidth());
    float bestTextOdds = rowOdds.get();
    float[] specials = new float[settings.specialTokens()];
    rowOdds.get(specials);
    float[] attention = new float[FRAMES];
    alignment.asFloatBuffer().get(row * FRAMES, attention);
    int best = (int) bestText.getLong(row * Long.BYTES);
    return new Prediction(best, bestTextOdds, settings.endOfText(), specials, attention);
  }

  private int oddsWidth() {
    return 1 + settings.specialTokens();
  }

  private record Cache(
      String name, OnnxJavaType type, ByteBuffer buffer, int rowBytes, List<Long> rowShape) {
    void bind(Tensors tensors, String as, int firstRow, int rows) {
      long[] shape = new long[1 + rowShape.size()];
      Arrays.setAll(shape, axis -> axis == 0 ? rows : rowShape.get(axis - 1));
      tensors.add(as, type, buffer.slice(firstRow * rowBytes, rows * rowBytes), shape);
    }
  }
}
