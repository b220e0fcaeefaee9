package dev.reprise.inference.speech;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What the decoder's first step, on the start marker alone, says of a stretch of sound.
 *
 * @param languageOdds the likeliest language's share among languages
 * @param runnerUpOdds the share of the next likeliest
 */
record Opening(String language, float languageOdds, float runnerUpOdds, float noSpeechOdds) {
  static Opening of(WhisperSettings settings, Prediction prediction) {
    float noSpeech = prediction.odds(settings.noSpeech());
    if (settings.languages().isEmpty()) {
      // An English-only model names no language, so its belief in speech has to stand in.
      // That belief can be near certain for whale song, so it counts for little.
      return new Opening("en", Math.min(0.7f, 1 - noSpeech), 0, noSpeech);
    }
    Function<String, Float> odds = code -> prediction.odds(settings.language(code));
    List<String> ranked =
        settings.languages().keySet().stream()
            .sorted(Comparator.comparing(odds).reversed())
            .toList();
    float total = ranked.stream().map(odds).reduce(Float.MIN_NORMAL, Float::sum);
    return new Opening(
        ranked.get(0),
        odds.apply(ranked.get(0)) / total,
        ranked.size() == 1 ? 0 : odds.apply(ranked.get(1)) / total,
        noSpeech);
  }

  boolean isSureOfLanguage() {
    return languageOdds >= 0.8;
  }

  /** Plainly speech, but in two languages at once. */
  boolean isMixed() {
    return runnerUpOdds >= 0.1 && noSpeechOdds < 0.1;
  }

  /**
   * Whether text written for this sound was heard in it. Whisper writes fluent text for music and
   * noise too, and no one signal tells: noisy meetings get no-speech odds as high as barking dogs.
   * Each token counts once, since a loop grows more confident with every turn.
   */
  boolean supports(List<Token> text) {
    Set<Integer> seen = new HashSet<>();
    List<Token> distinct = text.stream().filter(token -> seen.add(token.id())).toList();
    double logOdds = Token.meanLogOdds(distinct);
    boolean longAndSure = distinct.size() >= 16 && logOdds > -0.8;
    return longAndSure || languageOdds - noSpeechOdds + logOdds / 2 > -0.25;
  }
}
