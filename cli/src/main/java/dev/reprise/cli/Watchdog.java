package dev.reprise.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Span;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when a decoder is stuck, since native code cannot be interrupted. From there on
 * it is a crash like any other: the start script carries on, and the engine finds what to blame.
 *
 * <p>A decoder gets on while it returns, or reads bytes that it has not read in the same call. Time
 * is counted in ticks of a thread, so a laptop's sleep is one tick, and waiting for bytes is none.
 */
final class Watchdog implements MediaReader {
  private static final long PATIENCE_MS = 120_000;
  private static final long TICK_MS = 250;
  private static final int BLOCK_BYTES = 32 * 1024;

  private final MediaReader reader;
  private final Set<Watched> busy = ConcurrentHashMap.newKeySet();

  Watchdog(MediaReader reader) {
    this.reader = reader;
  }

  /** With no script to start another process, ending this one would only lose the other files. */
  static MediaReader over(MediaReader reader) {
    if (StartScript.journal().isEmpty()) {
      return reader;
    }
    Watchdog watchdog = new Watchdog(reader);
    Thread thread = new Thread(watchdog::haltWhenStuck, "watchdog");
    thread.setDaemon(true);
    thread.start();
    return watchdog;
  }

  private void haltWhenStuck() {
    try {
      // Read at each tick, so that a test can cut it short once its decoder really is stuck.
      while (tick() * TICK_MS <= Long.getLong("reprise.patience.ms", PATIENCE_MS)) {
        Thread.sleep(TICK_MS);
      }
      Runtime.getRuntime().halt(StartScript.STUCK);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the most ticks for which any decoder has not got on. */
  int tick() {
    return busy.stream().mapToInt(Watched::tick).max().orElse(0);
  }

  @Override
  public JsonNode scan(
      SourceBytes source,
      @Nullable Integer audioTrack,
      @Nullable JsonNode previous,
      long untilByte) {
    Watched watched = new Watched(source);
    return watched.during(() -> reader.scan(watched, audioTrack, previous, untilByte));
  }

  @Override
  public Timeline join(List<JsonNode> slices) {
    return reader.join(slices);
  }

  @Override
  public Decoder open(SourceBytes source, Timeline timeline) {
    Watched watched = new Watched(source);
    return new WatchedDecoder(reader.open(watched, timeline), watched);
  }

  @Override
  public byte[] jpeg(Picture picture) {
    return reader.jpeg(picture);
  }

  private final class Watched implements SourceBytes {
    private final SourceBytes source;
    private final BitSet blocksRead = new BitSet();
    private final AtomicInteger idleTicks = new AtomicInteger();
    private volatile boolean waiting;

    Watched(SourceBytes source) {
      this.source = source;
    }

    <T> T during(Supplier<T> call) {
      blocksRead.clear();
      idleTicks.set(0);
      busy.add(this);
      try {
        return call.get();
      } finally {
        busy.remove(this);
      }
    }

    int tick() {
      return idleTicks.addAndGet(waiting ? 0 : 1);
    }

    @Override
    public int read(long position, ByteBuffer into) {
      waiting = true;
      try {
        int count = source.read(position, into);
        int block = (int) (position / BLOCK_BYTES);
        if (count > 0 && !blocksRead.get(block)) {
          blocksRead.set(block);
          idleTicks.set(0);
        }
        return count;
      } finally {
        waiting = false;
      }
    }

    @Override
    public long size() {
      return source.size();
    }

    @Override
    public void close() {
      source.close();
    }
  }

  private record WatchedDecoder(Decoder decoder, Watched source) implements Decoder {
    @Override
    public float[] samples(Span span) {
      return source.during(() -> decoder.samples(span));
    }

    @Override
    public float[] channel(Span span, int channel, int count) {
      return source.during(() -> decoder.channel(span, channel, count));
    }

    @Override
    public Picture picture(long timeNs, int longestSide) {
      return source.during(() -> decoder.picture(timeNs, longestSide));
    }

    @Override
    public Skim skim(Span span) {
      return source.during(() -> decoder.skim(span));
    }

    @Override
    public void close() {
      decoder.close();
    }
  }
}
