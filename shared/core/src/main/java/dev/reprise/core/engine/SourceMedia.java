package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.output.Turns;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.text.SavedText;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One worker's view of its source. Nothing is opened until it is read. */
final class SourceMedia implements Media, AutoCloseable {
  private static final int HASH_BUFFER_BYTES = 1 << 20;

  private final Context context;
  private final Document document;
  private final Map<Span, float[]> decoded = new HashMap<>();
  private final Map<Span, Skim> skimmed = new HashMap<>();
  private final Reel reel = new Reel(this::decoder);
  private Optional<Turns> turns = Optional.empty();
  private @Nullable SourceBytes source;
  private byte @Nullable [] converted;
  private MediaReader.@Nullable Decoder decoder;

  SourceMedia(Context context, Document document) {
    this.context = context;
    this.document = document;
  }

  SourceBytes source() {
    if (source == null) {
      source = context.ports().sources().open(document.source());
    }
    return source;
  }

  @Override
  public float[] samples(Span span) {
    return decoded.computeIfAbsent(span, decoder()::samples);
  }

  @Override
  public List<Picture> pictures(Frames frames) {
    return reel.pictures(frames);
  }

  @Override
  public float[] channel(Span span, int channel, int count) {
    return decoder().channel(span, channel, count);
  }

  Reel reel() {
    return reel;
  }

  @Override
  public Skim skim(Span span) {
    return skimmed.computeIfAbsent(span, decoder()::skim);
  }

  @Override
  public byte[] jpeg(Picture picture) {
    return context.ports().media().jpeg(picture);
  }

  private Content content() {
    return requireNonNull(requireNonNull(document.run()).content());
  }

  private MediaReader.Decoder decoder() {
    if (decoder == null) {

      decoder =
          context
              .ports()
              .media()
              .open(source(), context.bodies().read(content().timeline(), Timeline.class));
    }
    return decoder;
  }

  @Override
  public byte[] bytes(Span span) {
    if (!content().format().equals(SavedText.UTF_16_FORMAT)) {
      return stored(span);
    }
    byte[] text = converted();
    return Arrays.copyOfRange(
        text, (int) Math.min(span.start(), text.length), (int) Math.min(span.end(), text.length));
  }

  /** All of a UTF-16 text, as UTF-8. */
  byte[] converted() {
    if (converted == null) {
      converted = SavedText.toUtf8(stored(new Span(0, document.source().size())));
    }
    return converted;
  }

  byte[] stored(Span span) {
    long end = Math.min(span.end(), document.source().size());
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(Math.max(0, end - span.start())));
    fill(span.start(), bytes);
    return bytes.array();
  }

  String digest(Span span) {
    MessageDigest digest = Digests.sha256();
    ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(HASH_BUFFER_BYTES, span.length()));
    for (long at = span.start(); at < span.end(); at += buffer.capacity()) {
      fill(at, buffer.clear().limit((int) Math.min(buffer.capacity(), span.end() - at)));
      digest.update(buffer.flip());
    }
    return Digests.hex(digest);
  }

  private void fill(long position, ByteBuffer buffer) {
    source().read(position, buffer);
    if (buffer.hasRemaining()) {
      throw new SourceChangedException(document.name());
    }
  }

  @Override
  public Optional<Turns> turns() {
    return turns;
  }

  void beginPage(Optional<Turns> offered) {
    turns = offered;
  }

  void endPage() {
    decoded.clear();
    skimmed.clear();
  }

  /** Bytes of two versions must never reach one checkpoint. */
  void checkUnchanged() {
    if (source != null) {
      context.ports().sources().checkUnchanged(document.source());
    }
  }

  @Override
  public void close() {
    if (decoder != null) {
      decoder.close();
    }
    if (source != null) {
      source.close();
    }
  }
}
