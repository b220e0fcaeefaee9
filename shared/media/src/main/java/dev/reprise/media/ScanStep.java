package dev.reprise.media;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_AUDIO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import dev.reprise.core.Times;
import dev.reprise.core.port.SourceBytes;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVRational;
import org.jspecify.annotations.Nullable;

/**
 * One step of a scan. It follows the audio track, or the video where there is none, and stops only
 * at a mark, so the result does not depend on where the steps fall.
 */
final class ScanStep {
  /** Also the least pre-roll: enough for a lossy decoder to forget where it began. */
  private static final int SECONDS_BETWEEN_MARKS = 2;

  /** A step goes beyond the byte that it was given only until it has decoded this much sound. */
  private static final long STRIDE_NS = 3600 * Times.SECOND_NS;

  private static final long SPARSEST_FRAME_NS = 10 * Times.SECOND_NS;
  private static final long SPARSEST_BYTE_NS = Times.SECOND_NS / 1000;

  private final SourceBytes source;
  private final Contents contents;
  private final Container container;
  private final SoundClock sound;
  private final List<Mark> marks = new ArrayList<>();
  private final List<Keyframe> keyframes = new ArrayList<>();
  private List<Mark> resumeAt;
  private VideoClock video;
  private long latestNs;
  private boolean hasLateTrack;
  private final Tails tails;

  private ScanStep(Slice before, SourceBytes source) {
    this.source = source;
    contents = before.contents();
    container = requireNonNull(contents.container());
    sound = new SoundClock(container.stamps, contents.othersStartNs(), before.sound());
    tails = new Tails(source, container);
    resumeAt = before.resumeAt();
    video = before.video();
    latestNs = before.latestNs();
    hasLateTrack = before.hasLateTrack();
  }

  static Slice after(Slice before, SourceBytes source, long untilByte, long strideBytes) {
    long stopByte = untilByte >= source.size() ? Long.MAX_VALUE : untilByte;
    if (before.ending() != null || reached(before.resumeAt()) >= stopByte) {
      return before.idle();
    }
    return new ScanStep(before, source).run(stopByte, reached(before.resumeAt()) + strideBytes);
  }

  private static long reached(List<Mark> marks) {
    return marks.isEmpty() ? -1 : marks.get(marks.size() - 1).position();
  }

  private Slice run(long stopByte, long strideEndByte) {
    long strideEndNs = sound.endNs() + STRIDE_NS;
    boolean hasAudio = contents.audio() != Contents.NONE;
    boolean isMp4 = container == Container.MP4;
    int track = hasAudio ? contents.audio() : contents.video();
    try (TrackReader reader = new TrackReader(source, container, track, hasAudio, !isMp4)) {
      reader.startAfter(resumeAt);
      while ((hasAudio || !isMp4) && reader.next()) {
        List<Mark> earlier = resumeAt;
        observe(reader.demuxer());
        tails.see(reader.demuxer());
        if (reader.isOnTrack()) {
          if (hasAudio) {
            listen(reader);
          } else {
            markKeyframe(reader);
          }
        }
        if (!resumeAt.equals(earlier)
            && reached(resumeAt) >= stopByte
            && (reached(resumeAt) >= strideEndByte || sound.endNs() >= strideEndNs)
            && !reader.demuxer().hasReadAll()) {
          return slice(null);
        }
      }
      sound.add(reader.drain(TrackReader.UNHEARD), false);
      return slice(finish(reader.demuxer()));
    }
  }

  private void observe(Demuxer demuxer) {
    if (container.stamps == Container.Stamps.NONE) {
      return;
    }
    AVPacket packet = demuxer.packet();
    AVStream stream = demuxer.format().streams(packet.stream_index());
    hasLateTrack |=
        stream.index() >= contents.streams()
            && stream.codecpar().codec_type() == AVMEDIA_TYPE_AUDIO;
    AVRational timeBase = stream.time_base();
    if (packet.pts() != AV_NOPTS_VALUE) {
      latestNs = Math.max(latestNs, Timestamps.toNs(packet.pts() + packet.duration(), timeBase));
    }
    if (packet.stream_index() == contents.video()) {
      video = video.after(packet, timeBase, container, contents.frameNs());
      // An MP4 has tables of its own, so its video is not read.
      if (container != Container.MP4
          && (packet.flags() & AV_PKT_FLAG_KEY) != 0
          && !VideoPackets.isPlaceholder(packet, stream)
          && packet.pos() >= 0) {
        keyframes.add(
            new Keyframe(video.startNs(packet, timeBase), video.offsetNs(), demuxer.mark(0)));
      }
    }
  }

  private void listen(TrackReader reader) {
    int noise = reader.noise();
    Sound heard = reader.decode(TrackReader.UNHEARD);
    sound.add(heard, reader.isAtNewPosition());
    tails.hear(reader.demuxer(), heard);

    long markedSample = resumeAt.isEmpty() ? 0 : resumeAt.get(resumeAt.size() - 1).sample();
    if (reader.isAtNewPosition()
        && heard.samples() > 0
        && !heard.damaged()
        && sound.samples() - markedSample >= (long) SECONDS_BETWEEN_MARKS * heard.rate()) {
      Mark mark = reader.demuxer().mark(sound.samples()).withNoise(noise);
      marks.add(mark);
      resumeFrom(mark);
    }
  }

  private void markKeyframe(TrackReader reader) {
    if (reader.isAtNewPosition() && (reader.demuxer().packet().flags() & AV_PKT_FLAG_KEY) != 0) {
      resumeFrom(reader.demuxer().mark(0));
    }
  }

  private void resumeFrom(Mark mark) {
    resumeAt =
        resumeAt.isEmpty() ? List.of(mark) : List.of(resumeAt.get(resumeAt.size() - 1), mark);
  }

  private Slice.Ending finish(Demuxer demuxer) {
    boolean gaveUp = demuxer.gaveUp();
    if (container == Container.MP4 && contents.video() != Contents.NONE) {
      Tails.seekLastKeyframes(demuxer, contents.video(), source.size());
      while (demuxer.next()) {
        observe(demuxer);
      }
    }
    if (isMostlyALeap()) {
      throw Refusals.leapingClock();
    }
    if (tails.isCutOff(demuxer, resumeAt)) {
      return Slice.Ending.CUT_OFF;
    }
    return gaveUp || tails.goesOnUnread() ? Slice.Ending.DAMAGED : Slice.Ending.WHOLE;
  }

  /**
   * One flipped bit in a timestamp can stretch seconds into days, and each window of those would be
   * worked on. Time-lapses are as sparse, but their headers say how long they are.
   */
  private boolean isMostlyALeap() {
    long videoNs = video.endNs() - requireNonNullElse(contents.othersStartNs(), 0L);
    long lengthNs = Math.max(sound.endNs(), videoNs);
    Run run = sound.state().run();
    long heardNs = run == null ? 0 : Timestamps.samplesToNs(run.endSample(), run.rate());
    return lengthNs > SoundClock.LONGEST_GAP_NS
        && contents.declaredNs() < lengthNs / 2
        && heardNs < lengthNs / 10
        && video.frames() < lengthNs / SPARSEST_FRAME_NS
        && source.size() < lengthNs / SPARSEST_BYTE_NS;
  }

  private Slice slice(Slice.@Nullable Ending ending) {
    Refusals.checkLength(sound.endNs());
    return new Slice(
        SeekIndex.VERSION,
        contents,
        Mark.pack(marks),
        keyframes,
        sound.endedRuns(),
        resumeAt,
        sound.state(),
        video,
        latestNs,
        hasLateTrack,
        ending);
  }
}
