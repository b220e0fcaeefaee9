package dev.reprise.inference.speech;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the decoder is told before it transcribes.
 *
 * @param language the code that the user fixed, if any
 * @param context tokens that pose as earlier speech, so that the model prefers their spellings
 */
record Prompt(WhisperSettings settings, @Nullable String language, List<Integer> context) {
  /** The marker before the context, the start of transcript, the language and the task. */
  static final int MAX_MARKERS = 4;

  /** The longest sequence: Whisper learnt to write at most half of its length in a pass. */
  int maxTokens() {
    return MAX_MARKERS + context.size() + settings.maxTokens() / 2;
  }

  List<Integer> tokens(String spoken) {
    List<Integer> tokens = new ArrayList<>();
    if (!context.isEmpty()) {
      tokens.add(settings.startOfPrevious());
      tokens.addAll(context);
    }
    tokens.add(settings.startOfTranscript());
    if (!settings.languages().isEmpty()) {
      tokens.add(settings.language(spoken));
      tokens.add(settings.transcribe());
    }
    return tokens;
  }
}
