package dev.reprise.media;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one step of a scan found, and all that the next step needs.
 *
 * @param marks those found in this step, as {@link Mark#pack} writes them
 * @param keyframes those found in this step
 * @param runs those that ended in this step
 * @param resumeAt the last two marks so far; the step stopped at the later one
 * @param latestNs the latest timestamp seen on any stream
 * @param hasLateTrack whether an audio track began too late to be surveyed
 * @param ending null until the scan is over
 */
@SuppressWarnings("ArrayRecordComponent") // Only ever written to JSON or read from it.
record Slice(
    int version,
    Contents contents,
    long[] marks,
    List<Keyframe> keyframes,
    List<Run> runs,
    List<Mark> resumeAt,
    SoundClock.State sound,
    VideoClock video,
    long latestNs,
    boolean hasLateTrack,
    @Nullable Ending ending) {
  /** How a source ends, as far as its bytes show. */
  enum Ending {
    WHOLE,
    CUT_OFF,
    DAMAGED
  }

  static Slice first(Contents contents) {
    return new Slice(
        SeekIndex.VERSION,
        contents,
        new long[0],
        List.of(),
        List.of(),
        List.of(),
        SoundClock.State.START,
        VideoClock.START,
        0,
        false,
        contents.container() == null ? Ending.WHOLE : null);
  }

  static Slice read(JsonNode json) {
    return Json.read(SeekIndex.checkVersion(json), Slice.class);
  }

  /** The slice of a following step that had nothing to do. */
  Slice idle() {
    return new Slice(
        version,
        contents,
        new long[0],
        List.of(),
        List.of(),
        resumeAt,
        sound,
        video,
        latestNs,
        hasLateTrack,
        ending);
  }
}
