package dev.reprise.search;

import static dev.reprise.search.PageCache.PAGE_BYTES;

import dev.reprise.core.Span;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.BufferedIndexInput;
import org.apache.lucene.store.IndexInput;

/**
 * Reads part of a stored file by range. A fetch that goes on from the last is eight times as long,
 * so a single vector costs a page, and all of a segment's sketches a few requests.
 */
final class StoredInput extends BufferedIndexInput {
  private static final int GROWTH = 8;
  private static final int MOST_FETCH_BYTES = 8 << 20;

  /** Takes in a block of terms, the list of most words, or a chunk of entries. */
  private static final int LIST_FETCH_BYTES = 64 << 10;

  private final Source file;
  private final long start;
  private final long length;
  private final int firstFetchBytes;
  private long fetchedTo = -1;
  private int fetchBytes;

  /** {@code onRead} hears of each page that is read, cached or not. */
  record Source(
      String key,
      long bytes,
      StoredDirectory directory,
      PageCache cache,
      BiConsumer<PageCache.Page, byte[]> onRead) {}

  StoredInput(Source file) {
    this(file, 0, file.bytes(), PAGE_BYTES);
  }

  private StoredInput(Source file, long start, long length, int firstFetchBytes) {
    super(file.key());
    this.file = file;
    this.start = start;
    this.length = length;
    this.firstFetchBytes = firstFetchBytes;
  }

  @Override
  protected void readInternal(ByteBuffer into) throws IOException {
    if (getFilePointer() + into.remaining() > length) {
      throw new EOFException("read past the end of " + this);
    }
    for (long at = start + getFilePointer(); into.hasRemaining(); ) {
      int within = (int) (at % PAGE_BYTES);
      PageCache.Page page = new PageCache.Page(file.key(), at - within);
      byte[] bytes = file.cache().get(page);
      if (bytes == null) {
        bytes = fetch(page.start(), within + into.remaining());
      }
      file.onRead().accept(page, bytes);
      int count = Math.min(into.remaining(), bytes.length - within);
      into.put(bytes, within, count);
      at += count;
    }
  }

  private byte[] fetch(long from, int leastBytes) throws IOException {
    fetchBytes =
        from == fetchedTo ? Math.min(MOST_FETCH_BYTES, fetchBytes * GROWTH) : firstFetchBytes;
    long wantedTo = Math.min(start + length, from + Math.max(fetchBytes, leastBytes));
    fetchedTo = Math.min(file.bytes(), (wantedTo + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
    return file.directory().fetch(file.key(), new Span(from, fetchedTo));
  }

  /** Lucene names the parts of a compound file as it would their own files. */
  @Override
  public IndexInput slice(String description, long offset, long sliceLength) throws IOException {
    if (offset < 0 || sliceLength < 0 || offset + sliceLength > length) {
      throw new CorruptIndexException("a part lies outside its file", this);
    }
    boolean holdsLists = Stream.of(".tim", ".doc", ".pos", ".fdt").anyMatch(description::endsWith);
    return new StoredInput(
        file, start + offset, sliceLength, holdsLists ? LIST_FETCH_BYTES : firstFetchBytes);
  }

  @Override
  protected void seekInternal(long position) {}

  @Override
  public long length() {
    return length;
  }

  @Override
  public void close() {}
}
