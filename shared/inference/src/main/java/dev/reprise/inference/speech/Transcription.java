package dev.reprise.inference.speech;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What was said in one clip. Times count from its start, are in order and do not overlap.
 *
 * @param language the code of the language spoken longest, or null if there is no speech
 */
public record Transcription(@Nullable String language, List<Phrase> phrases) {
  public boolean noSpeech() {
    return phrases.isEmpty();
  }

  public String text() {
    return phrases.stream().map(Phrase::text).collect(Collectors.joining());
  }
}
