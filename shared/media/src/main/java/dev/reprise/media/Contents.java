package dev.reprise.media;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a source says about it.
 *
 * @param container null for a still picture
 * @param audio the stream to listen to, or {@link #NONE}
 * @param otherTrack its number, if the user chose it over the default
 * @param drifts whether its decoder {@linkplain PacketDecoder#drifts drifts}
 * @param video the stream of moving pictures, or {@link #NONE}
 * @param streams how many there are; some containers can begin more later
 * @param frameNs the usual length of a video frame
 * @param othersStartNs the earliest timestamp of the tracks other than {@code audio}
 * @param declaredNs the length that the header claims, or zero; used only to tell a cut
 */
record Contents(
    String format,
    @Nullable Container container,
    int audio,
    @Nullable Integer otherTrack,
    boolean drifts,
    int video,
    int streams,
    long frameNs,
    @Nullable Long othersStartNs,
    long declaredNs,
    List<String> notes) {
  static final int NONE = -1;

  static Contents picture(String format) {
    return new Contents(format, null, NONE, null, false, NONE, 0, 0, null, 0, List.of());
  }
}
