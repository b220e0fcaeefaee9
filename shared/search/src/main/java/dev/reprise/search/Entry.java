package dev.reprise.search;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Aspect;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.search.Hit;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** What the index keeps of a passage or a shot, to show it by. */
record Entry(
    String document,
    String name,
    Timeline.Type type,
    Aspect aspect,
    Span span,
    String text,
    Hit.Details details) {

  /** Lucene checks its files only when it merges them, and altered words must never be shown. */
  byte[] sealed() {
    byte[] json = Json.bytes(this);
    return ByteBuffer.allocate(Integer.BYTES + json.length).putInt(crc(json)).put(json).array();
  }

  static Entry unseal(@Nullable BytesRef sealed) throws CorruptIndexException {
    if (sealed != null && sealed.length > Integer.BYTES) {
      ByteBuffer bytes = ByteBuffer.wrap(sealed.bytes, sealed.offset, sealed.length);
      int expected = bytes.getInt();
      byte[] json = new byte[bytes.remaining()];
      bytes.get(json);
      if (crc(json) == expected) {
        return Json.read(json, Entry.class);
      }
    }
    throw new CorruptIndexException("an entry was altered", Fields.ENTRY);
  }

  private static int crc(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  /** Equal for the entries of two outputs that embedded one passage, or one shot. */
  Object place() {
    return List.of(document, span, text);
  }

  Hit hit(double score, List<Hit.Range> highlights, boolean full) {
    boolean isText = type == Timeline.Type.TEXT;
    return new Hit(
        document,
        name,
        isText ? 0 : span.start(),
        isText ? 0 : span.end(),
        isText ? span.start() : null,
        isText ? span.end() : null,
        text,
        highlights,
        score,
        aspect,
        type.hasPictures() ? span.start() : null,
        full ? details : null);
  }
}
