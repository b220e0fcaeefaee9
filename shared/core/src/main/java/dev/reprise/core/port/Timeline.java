package dev.reprise.core.port;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source really holds, found from its content.
 *
 * @param format the container's short name, such as "mp3"
 * @param otherTrack the audio track that the user chose, unless it would be heard anyway
 * @param durationNs on the player's clock; zero for a picture or a text
 * @param notes what users should know, a line each: a track left out, or a file that is cut off
 * @param index the {@link MediaReader}'s own record of where to seek
 */
public record Timeline(
    Type type,
    String format,
    boolean hasAudio,
    @Nullable Integer otherTrack,
    long durationNs,
    List<String> notes,
    JsonNode index) {
  /** The kinds of source. */
  public enum Type {
    AUDIO,
    VIDEO,
    PICTURE,
    TEXT;

    public boolean hasPictures() {
      return this == VIDEO || this == PICTURE;
    }
  }
}
