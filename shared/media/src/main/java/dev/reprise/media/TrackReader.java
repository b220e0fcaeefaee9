package dev.reprise.media;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.SourceBytes;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source from its start or from a mark, and decodes one track. What it gives after {@link
 * #startAfter} depends on the marks alone, never on what it read before.
 */
final class TrackReader implements AutoCloseable {
  static final Consumer<AVFrame> UNHEARD = frame -> {};

  private final SourceBytes source;
  private final Container container;
  private final int track;
  private final boolean isAudio;
  private final boolean keepsOtherStreams;
  private @Nullable Demuxer demuxer;
  private @Nullable PacketDecoder decoder;
  private @Nullable Mark firstPacket;
  private long lastPosition;
  private boolean atNewPosition;

  TrackReader(
      SourceBytes source,
      Container container,
      int track,
      boolean isAudio,
      boolean keepsOtherStreams) {
    this.source = source;
    this.container = container;
    this.track = track;
    this.isAudio = isAudio;
    this.keepsOtherStreams = keepsOtherStreams;
  }

  /**
   * Goes to the packet that follows the last of up to two neighbouring marks, or to the start when
   * there is none. The packets between the two bring the decoder up to speed.
   */
  void startAfter(List<Mark> marks) {
    if (marks.size() == 2 && seek(marks.get(0)) && warmUpThrough(marks.get(1))) {
      return;
    }
    // Where a seek misses, as it may in a damaged file, reading from the start cannot.
    open(0);
    if (marks.isEmpty()) {
      return;
    }
    Mark mark = marks.get(marks.size() - 1);
    while (nextOfTrack()) {
      warmUp(mark);
      if (demuxer().compareTo(mark) == 0) {
        return;
      }
    }
    throw new BadInputException(
        "the file is too damaged to read from byte %s; copy or export it again"
            .formatted(mark.position()));
  }

  /**
   * Reads a mark's own packet, or the track's first. False if it is not to be found.
   *
   * @param from the mark itself or one before it, or null for the start
   */
  boolean startAt(@Nullable Mark mark, @Nullable Mark from) {
    boolean reading = from != null && seek(from);
    while (reading && mark != null && demuxer().compareTo(mark) <= 0) {
      if (demuxer().compareTo(mark) == 0) {
        return true;
      }
      reading = nextOfTrack();
    }
    open(0);
    while (nextOfTrack()) {
      if (mark == null || demuxer().compareTo(mark) == 0) {
        return true;
      }
    }
    return false;
  }

  /** Reads the keyframe that the container's own tables give for a time on its clock. */
  boolean startNear(long timeNs) {
    if (demuxer == null) {
      open(0);
    }
    demuxer()
        .seekTime(track, Timestamps.fromNs(timeNs, demuxer().format().streams(track).time_base()));
    return nextOfTrack();
  }

  Demuxer demuxer() {
    return requireNonNull(demuxer);
  }

  /** Reads a packet of any stream that is kept. False at the end. */
  boolean next() {
    while (!demuxer().next()) {
      if (!openNextLink()) {
        return false;
      }
    }
    if (isOnTrack()) {
      long position = demuxer().packet().pos();
      atNewPosition = position >= 0 && position != lastPosition;
      lastPosition = atNewPosition ? position : lastPosition;
    }
    return true;
  }

  boolean nextOfTrack() {
    while (next()) {
      if (isOnTrack()) {
        return true;
      }
    }
    return false;
  }

  boolean isOnTrack() {
    return demuxer().packet().stream_index() == track;
  }

  /** Packets in one Ogg page, Matroska block or MPEG payload share a position and a timestamp. */
  boolean isAtNewPosition() {
    return atNewPosition;
  }

  Sound decode(Consumer<AVFrame> frames) {
    return decoder().decode(demuxer().packet(), frames);
  }

  /** What a mark of the present packet needs. Ask before it is decoded. */
  int noise() {
    return decoder().noise();
  }

  private PacketDecoder decoder() {
    if (decoder == null) {
      // Some containers describe a stream only with its first packet.
      decoder = new PacketDecoder(demuxer().format().streams(track), container);
    }
    return decoder;
  }

  Sound drain(Consumer<AVFrame> frames) {
    return decoder == null ? Sound.NOTHING : decoder.decode(null, frames);
  }

  private boolean seek(Mark mark) {
    // Parsing an MP4's tables is costly, and going back to its first packet resets it as well.
    if (container == Container.MP4 && firstPacket != null) {
      closeDecoder();
      demuxer().seek(track, firstPacket);
    } else {
      open(container.seek == Container.Seek.BYTE ? mark.base() : 0);
    }
    if (!nextOfTrack()) {
      return false;
    }
    firstPacket = requireNonNullElse(firstPacket, demuxer().mark(0));
    demuxer().seek(track, mark);
    while (nextOfTrack()) {
      if (demuxer().compareTo(mark) >= 0) {
        return true;
      }
    }
    return false;
  }

  private boolean warmUpThrough(Mark mark) {
    // To land on the mark itself is to miss: it might be a later packet at the same position.
    while (demuxer().compareTo(mark) < 0) {
      warmUp(mark);
      if (!nextOfTrack()) {
        return false;
      }
      if (demuxer().compareTo(mark) == 0) {
        warmUp(mark);
        return true;
      }
    }
    return false;
  }

  private void warmUp(Mark goal) {
    if (isAudio) {
      if (demuxer().compareTo(goal) == 0) {
        decoder().setNoise(goal.noise());
      }
      decode(UNHEARD);
    }
  }

  private boolean openNextLink() {
    long start = demuxer().nextLink();
    if (start == 0) {
      return false;
    }
    try {
      open(start);
      return true;
    } catch (BadInputException e) {
      // The chain is cut off within this link's headers; the links before it are still good.
      return false;
    }
  }

  private void open(long start) {
    Demuxer opened = new Demuxer(source, container, start);
    close();
    demuxer = opened;
    lastPosition = -1;
    if (!keepsOtherStreams) {
      demuxer.keepOnly(track);
    }
  }

  private void closeDecoder() {
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
  }

  /** Frees all native memory. {@link #startAfter} opens the source again. */
  @Override
  public void close() {
    closeDecoder();
    firstPacket = null;
    if (demuxer != null) {
      demuxer.close();
      demuxer = null;
    }
  }
}
