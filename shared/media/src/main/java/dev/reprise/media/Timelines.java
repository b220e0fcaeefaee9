package dev.reprise.media;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Json;
import dev.reprise.core.Times;
import dev.reprise.core.port.Timeline;
import java.util.ArrayList;
import java.util.List;

/** Joins the slices of a scan. It touches no native code. */
final class Timelines {
  /** Headers round their lengths, and count padding and priming that is never heard. */
  private static final long DECLARED_SLACK_NS = Times.SECOND_NS / 2;

  /** Tags at the end of a file, or between joined files, look like a damaged packet or two. */
  private static final long DAMAGE_WORTH_A_NOTE_NS = Times.SECOND_NS / 5;

  /** Where every frame is a keyframe, the index need not hold them all. */
  private static final long KEYFRAME_SPACING_NS = Times.SECOND_NS / 2;

  private Timelines() {}

  static Timeline join(List<Slice> slices) {
    Slice last = slices.get(slices.size() - 1);
    if (last.ending() == null) {
      throw new IllegalArgumentException("the scan has not reached the end of the source");
    }
    Contents contents = last.contents();
    Run lastRun = last.sound().run();
    boolean hasAudio = lastRun != null;
    long zeroNs =
        hasAudio ? last.sound().zeroNs() : requireNonNullElse(contents.othersStartNs(), 0L);
    Timeline.Type type = type(last);
    long soundEndNs = lastRun == null ? 0 : Math.max(0, lastRun.endNs());
    long durationNs =
        type == Timeline.Type.VIDEO
            ? Math.max(soundEndNs, last.video().endNs() - zeroNs)
            : soundEndNs;

    Refusals.checkLength(durationNs);
    List<Run> runs = new ArrayList<>();
    List<Mark> marks = new ArrayList<>();
    for (Slice slice : slices) {
      runs.addAll(slice.runs());
      marks.addAll(Mark.unpack(slice.marks(), /* withNoise= */ true));
    }
    if (lastRun != null) {
      runs.add(lastRun);
    }
    SeekIndex index =
        new SeekIndex(
            SeekIndex.VERSION,
            contents.container(),
            contents.audio(),
            contents.drifts(),
            contents.video(),
            zeroNs,
            runs,
            Mark.pack(marks),
            contents.frameNs(),
            keyframes(slices));
    return new Timeline(
        type,
        contents.format(),
        hasAudio,
        contents.otherTrack(),
        durationNs,
        notes(last, durationNs),
        Json.tree(index));
  }

  private static List<Keyframe> keyframes(List<Slice> slices) {
    List<Keyframe> kept = new ArrayList<>();
    for (Slice slice : slices) {
      for (Keyframe keyframe : slice.keyframes()) {
        if (kept.isEmpty()
            || keyframe.startNs() - kept.get(kept.size() - 1).startNs() >= KEYFRAME_SPACING_NS) {
          kept.add(keyframe);
        }
      }
    }
    // An animation's frames are painted over those before, whatever their flags say.
    Container container = slices.get(0).contents().container();
    return container == Container.GIF || container == Container.APNG ? List.of() : kept;
  }

  private static Timeline.Type type(Slice last) {
    long frames = last.video().frames();
    if (last.sound().run() != null) {
      // Converters turn cover art into a track of one frame.
      return frames > 1 ? Timeline.Type.VIDEO : Timeline.Type.AUDIO;
    }
    if (frames == 0 && last.contents().container() != null) {
      throw Refusals.nothingPlayable();
    }
    return frames > 1 ? Timeline.Type.VIDEO : Timeline.Type.PICTURE;
  }

  private static List<String> notes(Slice last, long durationNs) {
    List<String> notes = new ArrayList<>(last.contents().notes());
    if (last.contents().audio() != Contents.NONE && last.sound().run() == null) {
      notes.add("the audio track holds no sound that can be decoded");
    }
    if (last.hasLateTrack()) {
      notes.add(
          "an audio track that begins partway through is left out; to use it, save it as a file of its own");
    }
    if (last.sound().damagedNs() >= DAMAGE_WORTH_A_NOTE_NS) {
      notes.add(
          "%s of the sound is damaged, and is taken as silence"
              .formatted(Timestamps.clock(last.sound().damagedNs())));
    }
    if (last.ending() == Slice.Ending.CUT_OFF || fallsShort(last, durationNs)) {
      notes.add("the file is cut off: it ends at " + Timestamps.clock(durationNs));
    } else if (last.ending() == Slice.Ending.DAMAGED) {
      notes.add(
          "what follows %s cannot be read: the file is damaged there, or another was joined on"
              .formatted(Timestamps.clock(durationNs)));
    }
    return notes;
  }

  private static boolean fallsShort(Slice last, long durationNs) {
    // These have better evidence. A fragmented MP4, or an AVI from a pipe, may declare anything.
    return last.contents().container() != Container.MP4
        && last.contents().container() != Container.AVI
        && last.contents().declaredNs() - DECLARED_SLACK_NS > Math.max(durationNs, last.latestNs());
  }
}
