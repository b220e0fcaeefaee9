package dev.reprise.media;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_SIZE;
import static org.bytedeco.ffmpeg.global.avformat.avio_alloc_context;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXIT;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.avutil.av_malloc;

import dev.reprise.core.port.SourceBytes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.Read_packet_Pointer_BytePointer_int;
import org.bytedeco.ffmpeg.avformat.Seek_Pointer_long_int;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;

/** Lets FFmpeg read a source, and carries the source's failures across the native frames. */
final class SourceIo implements AutoCloseable {
  private static final int BUFFER_BYTES = 32 * 1024;
  private static final int SEEK_SET = 0;

  // JavaCPP has only ten slots for each kind of callback, so all sources share one of each.
  private static final Read READ = new Read().retainReference();
  private static final Seek SEEK = new Seek().retainReference();
  private static final Map<Long, SourceIo> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_ID = new AtomicLong();

  private final long id = LAST_ID.incrementAndGet();
  private final SourceBytes source;
  private final long size;
  private final AVIOContext context;
  private long position;
  private @Nullable Throwable failure;

  SourceIo(SourceBytes source) {
    this.source = source;
    size = source.size();
    BytePointer buffer = new BytePointer(av_malloc(BUFFER_BYTES));
    context = avio_alloc_context(buffer, BUFFER_BYTES, 0, new Handle(id), READ, null, SEEK);
    OPEN.put(id, this);
  }

  AVIOContext context() {
    return context;
  }

  /** Call after whatever may have read: FFmpeg takes a failed read for the end of the file. */
  void rethrowFailure() {
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
  }

  private int read(BytePointer into, int length) {
    if (failure != null) {
      return AVERROR_EXIT;
    }

    try {
      int count = source.read(position, into.capacity(length).asByteBuffer());
      position += count;
      return count == 0 ? AVERROR_EOF : count;
    } catch (RuntimeException | Error e) {
      failure = e;
      return AVERROR_EXIT;
    }
  }

  private long seek(long offset, int whence) {
    if (whence == AVSEEK_SIZE) {
      return size;
    }
    // FFmpeg turns relative seeks into absolute ones before it calls back.
    if (whence != SEEK_SET || offset < 0) {
      return -1;
    }
    position = offset;
    return position;
  }

  @Override
  public void close() {
    OPEN.remove(id);
    // FFmpeg may have replaced the buffer that it was given.
    av_free(context.buffer());
    av_free(context);
  }

  private static SourceIo of(Pointer handle) {
    return requireNonNull(OPEN.get(handle.address()));
  }

  private static final class Handle extends Pointer {
    Handle(long id) {
      address = id;
    }
  }

  private static final class Read extends Read_packet_Pointer_BytePointer_int {
    @Override
    public int call(Pointer handle, BytePointer into, int length) {
      return of(handle).read(into, length);
    }
  }

  private static final class Seek extends Seek_Pointer_long_int {
    @Override
    public long call(Pointer handle, long offset, int whence) {
      return of(handle).seek(offset, whence);
    }
  }
}
