package dev.reprise.inference.speech;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What was said in one clip. Times count from its start, are in order and do not overlap.
 *
 * @param language the code of the language spoken longest, or null if there is no speech
 * @param noSpeech true exactly when there are no phrases
 */
public record Transcription(@Nullable String language, boolean noSpeech, List<Phrase> phrases) {
  public String text() {
    return phrases.stream().map(Phrase::text).collect(Collectors.joining());
  }
}
