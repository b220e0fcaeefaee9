package dev.reprise.media;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stored index of a timeline.
 *
 * @param container null for a still picture
 * @param audio the stream that the runs and marks describe
 * @param drifts whether its decoder {@linkplain PacketDecoder#drifts drifts}
 * @param video the stream of moving pictures
 * @param zeroNs the container's timestamp at the player's zero
 * @param marks as {@link Mark#pack} writes them
 * @param frameNs the usual length of a video frame
 * @param keyframes in order; none for an MP4
 */
@SuppressWarnings("ArrayRecordComponent") // Only ever written to JSON or read from it.
record SeekIndex(
    int version,
    @Nullable Container container,
    int audio,
    boolean drifts,
    int video,
    long zeroNs,
    List<Run> runs,
    long[] marks,
    long frameNs,
    List<Keyframe> keyframes) {
  /** Of slices too. */
  static final int VERSION = 3;

  /** Its marks have no noise, so AAC's made-up noise depends on where a window's decode began. */
  private static final int WITHOUT_NOISE = 2;

  static SeekIndex read(JsonNode json) {
    boolean isOlder = json.path("version").asInt() == WITHOUT_NOISE;
    return Json.read(isOlder ? json : checkVersion(json), SeekIndex.class);
  }

  List<Mark> unpackedMarks() {
    return Mark.unpack(marks, version != WITHOUT_NOISE);
  }

  static JsonNode checkVersion(JsonNode json) {
    int version = json.path("version").asInt();
    if (version != VERSION) {
      throw new BadInputException(
          "the stored media index has version %s, not %s; discard the document and add it again"
              .formatted(version, VERSION));
    }
    return json;
  }
}
