package dev.reprise.inference.speech;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Greedy decoding of one stretch of a clip, a token at a time. The first step, on the start marker
 * alone, tells the language and whether anyone speaks. Then come the prompt and the phrases, each
 * between two timestamps.
 */
final class Pass {
  /** The first phrase starts within a second, or the model tends to skip speech. */
  private static final int MAX_FIRST_TIMESTAMP = 50;

  /** With more frames than this still to come, a phrase that has opened must be written. */
  private static final int NEGLIGIBLE_FRAMES = 25;

  private final WhisperSettings settings;
  private final Prompt prompt;
  private final Frames frames;
  private final @Nullable String likelyLanguage;
  private final List<Token> tokens = new ArrayList<>();
  private List<Integer> promptTokens;
  private @Nullable Opening opening;
  private int position;
  private int lastTimestamp;
  private boolean ended;

  /** {@code likelyLanguage} is that of the speech around, for when this stretch leaves doubt. */
  Pass(Prompt prompt, Frames frames, @Nullable String likelyLanguage) {
    this.likelyLanguage = likelyLanguage;
    this.settings = prompt.settings();
    this.prompt = prompt;
    this.frames = frames;
    promptTokens = List.of(settings.startOfTranscript());
  }

  Frames frames() {
    return frames;
  }

  Opening opening() {
    return requireNonNull(opening);
  }

  String language() {
    String found =
        likelyLanguage == null || opening().isSureOfLanguage()
            ? opening().language()
            : likelyLanguage;
    return requireNonNullElse(prompt.language(), found);
  }

  List<Token> tokens() {
    return tokens;
  }

  boolean ended() {
    return ended;
  }

  int position() {
    return position;
  }

  int input() {
    return position < promptTokens.size()
        ? promptTokens.get(position)
        : tokens.get(position - promptTokens.size()).id();
  }

  /** Takes what the decoder made of {@link #input}. */
  void advance(Prediction prediction) {
    if (opening == null) {
      opening = Opening.of(settings, prediction);
      promptTokens = prompt.tokens(language());
      if (!prompt.context().isEmpty()) {
        return;
      }
    }
    if (++position < promptTokens.size()) {
      return;
    }
    int id = choose(prediction);
    boolean isText = id < settings.endOfText();
    // Having gone on, the odds are those among the ways to go on.
    float goingOn = Math.max(1 - prediction.odds(settings.endOfText()), Float.MIN_NORMAL);
    float odds = isText ? Math.min(1, prediction.bestTextOdds() / goingOn) : prediction.odds(id);
    tokens.add(new Token(id, isText, odds, prediction.attention()));
    if (id > settings.endOfText()) {
      lastTimestamp = id - settings.firstTimestamp();
    }
    OptionalInt secondTurn = Loops.secondTurn(tokens);
    if (id == settings.endOfText()) {
      ended = true;
    } else if (secondTurn.isPresent() || position == prompt.maxTokens()) {
      giveUp(secondTurn.orElse(tokens.size()));
    }
  }

  /**
   * Ends after the last closed phrase, for another pass to go on from there. Closed phrases stay
   * even in a loop, as they may be real repetition. If there is none, the first tokens stay.
   */
  private void giveUp(int keptOfFirstPhrase) {
    int kept = tokens.size();
    while (tokens.get(kept - 1).isText()) {
      kept--;
    }
    tokens.subList(kept > 1 ? kept : keptOfFirstPhrase, tokens.size()).clear();
    ended = true;
  }

  private int choose(Prediction prediction) {
    int count = tokens.size();
    if (count == 0) {
      return bestTimestamp(prediction, 0, MAX_FIRST_TIMESTAMP);
    }
    int end = settings.endOfText();
    int text = prediction.bestText();
    if (isTimestamp(count - 1) && (count == 1 || isTimestamp(count - 2))) {
      // A phrase has opened. Ending here means "it is cut off", but clips end in pauses.
      boolean soundRemains = lastTimestamp < frames.length() - NEGLIGIBLE_FRAMES;
      return soundRemains || prediction.bestTextOdds() > prediction.odds(end) ? text : end;
    }
    boolean closed = isTimestamp(count - 1);
    int earliest = Math.min(closed ? lastTimestamp : lastTimestamp + 1, WhisperSettings.FRAMES);
    float textOdds = closed ? 0 : prediction.bestTextOdds();
    float timestampOdds = 0;
    for (int frame = earliest; frame <= WhisperSettings.FRAMES; frame++) {
      timestampOdds += prediction.odds(settings.firstTimestamp() + frame);
    }
    if (timestampOdds > Math.max(textOdds, prediction.odds(end))) {
      return bestTimestamp(prediction, earliest, WhisperSettings.FRAMES);
    }
    return textOdds > prediction.odds(end) ? text : end;
  }

  private boolean isTimestamp(int index) {
    return tokens.get(index).id() > settings.endOfText();
  }

  private int bestTimestamp(Prediction prediction, int earliest, int latest) {
    int best = settings.firstTimestamp() + earliest;
    for (int id = best; id <= settings.firstTimestamp() + latest; id++) {
      if (prediction.odds(id) > prediction.odds(best)) {
        best = id;
      }
    }
    return best;
  }
}
