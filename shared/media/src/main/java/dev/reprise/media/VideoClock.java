package dev.reprise.media;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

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

  VideoClock after(AVPacket packet, AVRational timeBase, Contents contents) {
    if ((packet.flags() & AV_PKT_FLAG_DISCARD) != 0) {
      return this;
    }
    long stamp = packet.pts() != AV_NOPTS_VALUE ? packet.pts() : packet.dts();
    long startNs = stamp == AV_NOPTS_VALUE ? endNs : Times.toNs(stamp, timeBase) + offsetNs;
    long lengthNs =
        packet.duration() > 1 ? Times.toNs(packet.duration(), timeBase) : contents.frameNs();
    if (frames == 0) {
      return new VideoClock(1, 0, startNs + lengthNs);
    }
    long jumpNs = startNs - endNs;
    boolean restarted =
        requireNonNull(contents.container()).stamps == Container.Stamps.RESTARTING
            && (jumpNs < -LONGEST_REORDERING_NS || jumpNs > SoundClock.LONGEST_GAP_NS);
    return restarted
        ? new VideoClock(frames + 1, offsetNs - jumpNs, endNs + lengthNs)
        : new VideoClock(frames + 1, offsetNs, Math.max(endNs, startNs + lengthNs));
  }
}
