package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import dev.reprise.core.Times;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVRational;

/**
 * How far the video has played, on the container's clock.
 *
 * @param offsetNs what to add to a timestamp, to make up for restarts
 */
record VideoClock(long frames, long offsetNs, long endNs) {
  static final VideoClock START = new VideoClock(0, 0, 0);

  /** Frames are stored out of order, but not by this much. */
  private static final long LONGEST_REORDERING_NS = 2 * Times.SECOND_NS;

  VideoClock after(AVPacket packet, AVRational timeBase, Container container, long frameNs) {
    if ((packet.flags() & AV_PKT_FLAG_DISCARD) != 0) {
      return this;
    }
    long startNs = startNs(packet, timeBase);
    long lengthNs = packet.duration() > 1 ? Timestamps.toNs(packet.duration(), timeBase) : frameNs;
    if (frames == 0) {
      return new VideoClock(1, 0, startNs + lengthNs);
    }
    long jumpNs = startNs - endNs;
    boolean restarted =
        container.stamps == Container.Stamps.RESTARTING
            && (jumpNs < -LONGEST_REORDERING_NS || jumpNs > SoundClock.LONGEST_GAP_NS);
    return restarted
        ? new VideoClock(frames + 1, offsetNs - jumpNs, endNs + lengthNs)
        : new VideoClock(frames + 1, offsetNs, Math.max(endNs, startNs + lengthNs));
  }

  long startNs(AVPacket packet, AVRational timeBase) {
    long stamp = packet.pts() != AV_NOPTS_VALUE ? packet.pts() : packet.dts();
    return stamp == AV_NOPTS_VALUE ? endNs : Timestamps.toNs(stamp, timeBase) + offsetNs;
  }
}
