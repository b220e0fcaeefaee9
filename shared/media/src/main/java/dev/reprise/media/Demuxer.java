package dev.reprise.media;

import static java.util.Objects.requireNonNullElse;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BYTE;
import static org.bytedeco.ffmpeg.global.avformat.av_add_index_entry;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_seek_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry_from_timestamp;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;

import dev.reprise.core.port.SourceBytes;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIndexEntry;
import org.bytedeco.ffmpeg.avformat.AVInputFormat;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.jspecify.annotations.Nullable;

/** An open container, and the packet last read from it. */
final class Demuxer implements AutoCloseable {
  private static final int MOST_ERRORS_IN_A_ROW = 1000;

  private final Container container;
  private final SourceIo io;
  private final AVFormatContext format;
  private final AVPacket packet;
  private final long start;
  private final @Nullable ChainLink link;
  private final Riff riff;
  private boolean gaveUp;

  /**
   * @param start where a link begins, in Ogg, FLAC or WAV files that were joined; otherwise zero
   */
  Demuxer(SourceBytes source, Container container, long start) {
    this.start = start;
    this.container = container;
    link = ChainLink.at(source, container, start);
    riff =
        container == Container.WAV || container == Container.AVI
            ? Riff.at(source, start)
            : Riff.NONE;
    io = new SourceIo(requireNonNullElse(link, source));
    // Only now, as the reads above may fail.
    format = avformat_alloc_context();
    packet = av_packet_alloc();
    format.skip_initial_bytes(start);
    format.pb(io.context());
    format.flags(format.flags() | flagsFor(container));
    // The correction depends on where reading began; the clocks deal with wrapping instead.
    format.correct_ts_overflow(0);
    // No protocol has this name, so a demuxer can open nothing by itself.
    av_opt_set(format, "protocol_whitelist", "none", 0);
    AVInputFormat demuxer = av_find_input_format(container.demuxer);
    if (avformat_open_input(format, "", demuxer, (AVDictionary) null) < 0) {
      // FFmpeg has freed the context.
      av_packet_free(packet);
      io.close();
      io.rethrowFailure();
      throw Refusals.unreadableHeader(container);
    }
    if (riff.outgrown()) {
      av_opt_set(format.priv_data(), "ignore_length", "1", 0);
    }
  }

  private static int flagsFor(Container container) {
    return switch (container) {
      // Marks take the place of cues, which may be missing, wrong or large.
      case MATROSKA -> AVFormatContext.AVFMT_FLAG_IGNIDX;
      // The parser does not count the tags between frames, so its positions would drift.
      case ADTS -> AVFormatContext.AVFMT_FLAG_NOPARSE | AVFormatContext.AVFMT_FLAG_NOFILLIN;
      default -> 0;
    };
  }

  AVFormatContext format() {
    return format;
  }

  Riff riff() {
    return riff;
  }

  AVPacket packet() {
    return packet;
  }

  List<AVStream> streams() {
    return IntStream.range(0, format.nb_streams()).mapToObj(format::streams).toList();
  }

  /** Decodes the first few packets, to fill in what the header does not say. */
  void findStreamInfo() {
    avformat_find_stream_info(format, (AVDictionary) null);
    io.rethrowFailure();
  }

  /** Skips the other streams' packets, unread where the container allows. */
  void keepOnly(int stream) {
    for (AVStream each : streams()) {
      each.discard(each.index() == stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL);
    }
  }

  /** Reads a packet, passing over damage. False at the end. */
  boolean next() {
    for (int errors = 0; errors < MOST_ERRORS_IN_A_ROW; errors++) {
      av_packet_unref(packet);
      int status = av_read_frame(format, packet);
      io.rethrowFailure();
      if (status >= 0 || status == AVERROR_EOF) {
        return status >= 0;
      }
    }
    gaveUp = true;
    return false;
  }

  /** After the last packet: where the next link of a chain begins, or zero. */
  long nextLink() {
    return link == null ? riff.next() : link.stoppedAt();
  }

  /** Whether the demuxer has met the end of the source. It may still hold packets. */
  boolean hasReadAll() {
    return io.context().eof_reached() != 0;
  }

  /** Whether reading ended in damage, rather than at the end of the source. */
  boolean gaveUp() {
    return gaveUp;
  }

  /** A mark for the current packet. */
  Mark mark(long sample) {
    return switch (container.seek) {
      case BYTE -> new Mark(sample, packet.pos(), 0, start);
      case TIME -> new Mark(sample, packet.pos(), packet.dts(), 0);
      case CLUSTER -> {
        AVStream stream = format.streams(packet.stream_index());
        AVIndexEntry entry =
            avformat_index_get_entry_from_timestamp(stream, packet.pts(), AVSEEK_FLAG_BACKWARD);
        yield entry == null
            ? new Mark(sample, packet.pos(), packet.pts(), 0)
            : new Mark(sample, packet.pos(), entry.timestamp(), entry.pos());
      }
    };
  }

  /** Aims at or before the mark's packet. The caller checks where it landed. */
  void seek(int stream, Mark mark) {
    if (container.seek == Container.Seek.BYTE) {
      av_seek_frame(format, stream, mark.position(), AVSEEK_FLAG_BYTE);
      io.rethrowFailure();
      return;
    }
    if (mark.base() > 0) {
      av_add_index_entry(
          format.streams(stream),
          mark.base(),
          mark.timestamp(),
          0,
          0,
          AVIndexEntry.AVINDEX_KEYFRAME);
    }
    seekTime(stream, mark.timestamp());
  }

  void seekTime(int stream, long timestamp) {
    av_seek_frame(format, stream, timestamp, AVSEEK_FLAG_BACKWARD);
    io.rethrowFailure();
  }

  /** Negative if the current packet comes before the mark's, and zero if it is that packet. */
  int compareTo(Mark mark) {
    // An edit list may play the same bytes twice, or out of order.
    int byTime = container == Container.MP4 ? Long.compare(packet.dts(), mark.timestamp()) : 0;
    return byTime != 0 ? byTime : Long.compare(packet.pos(), mark.position());
  }

  @Override
  public void close() {
    av_packet_free(packet);
    avformat_close_input(format);
    io.close();
  }
}
