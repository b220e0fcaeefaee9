package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_sample_aspect_ratio;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_move_ref;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import java.util.TreeSet;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** Holds the frame that is shown at a time. Going forward, it decodes nothing twice. */
final class VideoCursor implements AutoCloseable {
  private final VideoPackets packets;
  private final long frameNs;
  private final @Nullable Lulls lulls;
  private final AVFrame shown = av_frame_alloc();
  private final AVFrame ahead = av_frame_alloc();

  /** The times of the packets sent lately, and of those that could not be decoded. */
  private final TreeSet<Long> sent = new TreeSet<>();

  private final TreeSet<Long> faults = new TreeSet<>();
  private @Nullable FrameDecoder decoder;
  private boolean hasShown;
  private boolean hasAhead;
  private boolean drained;
  private long timeNs;
  private long keyframeNs;
  private long packetNs;

  /** With {@code lulls}, it decodes in haste, and passes over frames that lie in one. */
  VideoCursor(VideoPackets packets, long frameNs, @Nullable Lulls lulls) {
    this.packets = packets;
    this.frameNs = frameNs;
    this.lulls = lulls;
  }

  void moveTo(long wantedNs) {
    boolean seeks = decoder == null || wantedNs < timeNs || packets.canLeapTo(wantedNs);
    timeNs = wantedNs;
    if (seeks) {
      restart(timeNs);
      if (packets.lacksShowingTimes() && peek() && ahead.pts() > timeNs) {
        // B-frames that follow a keyframe may be shown before it, and need the keyframe before.
        restart(keyframeNs - 1);
      }
    }
    while (peek() && (!hasShown || ahead.pts() <= timeNs)) {
      take();
    }
  }

  /** Moves to the next frame. False at the end. */
  boolean step() {
    if (!peek()) {
      return false;
    }
    timeNs = Math.max(timeNs, ahead.pts());
    take();
    return true;
  }

  /** When the next frame is shown, or never. */
  long nextNs() {
    return peek() ? ahead.pts() : Long.MAX_VALUE;
  }

  /** Null if it is damaged, or predicted from a frame that is. Its {@code pts} is its time. */
  @Nullable AVFrame frame() {
    Long fault = faults.ceiling(keyframeNs);
    return hasShown && (fault == null || fault > Math.max(timeNs, shown.pts())) ? shown : null;
  }

  private void restart(long fromNs) {
    stopDecoding();
    if (packets.startFor(fromNs)) {
      decoder = new FrameDecoder(packets.stream().codecpar(), lulls);
      packetNs = timeNs;
      send(decoder);
      keyframeNs = packetNs;
    }
  }

  private void take() {
    av_frame_unref(shown);
    av_frame_move_ref(shown, ahead);
    hasShown = true;
    hasAhead = false;
    // The container's idea of a pixel's shape overrides the codec's.
    shown.sample_aspect_ratio(av_guess_sample_aspect_ratio(null, packets.stream(), shown));
    if ((shown.flags() & AVFrame.AV_FRAME_FLAG_KEY) != 0 && shown.pts() <= timeNs) {
      keyframeNs = shown.pts();
    }
    sent.headSet(shown.pts()).clear();
  }

  private boolean peek() {
    while (!hasAhead && decoder != null) {
      int status = decoder.receive(ahead);
      if (status >= 0) {
        place(decoder);
      } else if (drained) {
        return false;
      } else {
        if (status != AVERROR_EAGAIN()) {
          faults.add(packetNs);
        }
        drained = !packets.next();
        if (drained) {
          decoder.send(null, false);
        } else {
          send(decoder);
        }
      }
    }
    return hasAhead;
  }

  private void place(FrameDecoder from) {
    hasAhead = true;
    if (ahead.pts() == AV_NOPTS_VALUE) {
      ahead.pts(unstampedNs(from));
    }
    if (ahead.decode_error_flags() != 0 || (ahead.flags() & AVFrame.AV_FRAME_FLAG_CORRUPT) != 0) {
      faults.add(ahead.pts());
    }
    if (lulls != null) {
      lulls.pass(ahead);
    }
  }

  /**
   * A frame with no time of its own has that of the packet that pushed it out of the decoder. MPEG
   * stamps its packets early to allow for the frames held back. An AVI cannot.
   */
  private long unstampedNs(FrameDecoder from) {
    long lateNs = packets.lacksShowingTimes() ? from.framesHeldBack() * frameNs : 0;
    if (ahead.pkt_dts() != AV_NOPTS_VALUE) {
      return ahead.pkt_dts() - lateNs;
    }
    if (hasShown) {
      return shown.pts() + frameNs;
    }
    // The track ended before any frame was out, so its end stands for one more packet.
    return lateNs == 0 ? keyframeNs : Math.max(keyframeNs, packetNs + frameNs - lateNs);
  }

  private void send(FrameDecoder to) {
    AVPacket packet = packets.packet();
    boolean unwanted = false;
    if (packet.pts() != AV_NOPTS_VALUE) {
      packetNs = packet.pts();
      Long replacement = sent.higher(packetNs);
      unwanted =
          (replacement != null && replacement <= timeNs)
              || (lulls != null && lulls.holds(packetNs));
      if ((packet.flags() & AV_PKT_FLAG_DISCARD) == 0) {
        sent.add(packetNs);
      }
    } else if (packet.dts() != AV_NOPTS_VALUE) {
      packetNs = packet.dts();
    }
    // An empty packet repeats the frame before, but would tell the decoder that the track has
    // ended.
    if (packet.size() > 0 && !to.send(packet, unwanted)) {
      faults.add(packetNs);
    }
    if (lulls != null) {
      lulls.look(packetNs);
    }
  }

  /** Makes the next move start afresh, as it must after a failed read. */
  void reset() {
    stopDecoding();
    packets.close();
  }

  private void stopDecoding() {
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
    hasShown = false;
    hasAhead = false;
    drained = false;
    sent.clear();
    faults.clear();
  }

  @Override
  public void close() {
    reset();
    av_frame_free(shown);
    av_frame_free(ahead);
  }
}
