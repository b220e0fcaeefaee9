package dev.reprise.inference.speech;

import static dev.reprise.inference.speech.WhisperSettings.FRAME_NS;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The work on one clip. One pass usually covers it. Where the model stops early, loops or skips
 * something, the sound that its words leave uncovered gets a pass of its own.
 */
final class Window {
  private static final int MAX_PASSES = 8;

  /** Frames of quiet kept around the sound, for soft beginnings and endings. */
  private static final int MARGIN = 20;

  // Audible frames that are worth a pass. Breath and a word's tail lie between words, too.
  private static final int MIN_SOUND = 3;
  private static final int MIN_SOUND_AT_END = 40;
  private static final int MIN_SOUND_SKIPPED = 60;

  /** The model tends to leave out the lone first word of a sentence that the clip cuts off. */
  private static final int LOUD_FRAMES_IN_A_WORD = 8;

  private final Prompt prompt;
  private final TokenTable table;
  private final Sound sound;
  private final Deque<Pass> pending = new ArrayDeque<>();
  private final List<Phrase> phrases = new ArrayList<>();
  private final Map<String, Long> spokenNsByLanguage = new TreeMap<>();
  private int passes;

  Window(Prompt prompt, TokenTable table, float[] clip) {
    this.prompt = prompt;
    this.table = table;
    sound = new Sound(clip);
    listenTo(sound.whole(), MIN_SOUND, null);
  }

  boolean hasPass() {
    return !pending.isEmpty();
  }

  Pass nextPass() {
    return pending.remove();
  }

  float[] samples(Pass pass) {
    return sound.samples(pass.frames());
  }

  /** Takes in a pass that has ended, which may call for more. */
  void finish(Pass pass) {
    List<Token> text = pass.tokens().stream().filter(Token::isText).toList();
    List<Phrase> heard =
        pass.opening().supports(text) || isLastWord(pass)
            ? new Phrasing(table, sound, pass.frames(), pass.tokens()).phrases()
            : List.of();
    if (passes == 1 && prompt.language() == null && pass.opening().isMixed() && heard.size() > 1) {
      // A pass has one language, and would translate the other.
      int cut = middleOfLongestPause(heard);
      listenTo(new Frames(pass.frames().start(), cut), MIN_SOUND, pass.language());
      listenTo(new Frames(cut, pass.frames().end()), MIN_SOUND, pass.language());
    } else if (!heard.isEmpty()) {
      keep(heard, pass);
    }
  }

  /**
   * So short a sound never looks like speech, but noise is not so plainly in the clip's language.
   */
  private boolean isLastWord(Pass pass) {
    return pass.frames().end() == sound.whole().end()
        && sound.audibleFrames(pass.frames()) < MIN_SOUND_AT_END
        && pass.opening().isSureOfLanguage()
        && spokenNsByLanguage.containsKey(pass.opening().language());
  }

  private void keep(List<Phrase> heard, Pass pass) {
    int covered = pass.frames().start();
    for (Phrase phrase : heard) {
      spokenNsByLanguage.merge(pass.language(), phrase.endNs() - phrase.startNs(), Long::sum);
      List<Word> words = new ArrayList<>();
      for (Word word : phrase.words()) {
        Frames gap = new Frames(covered, frame(word.startNs()));
        // What is found in the gap comes between two phrases, so the phrase ends here.
        if (listenTo(gap, MIN_SOUND_SKIPPED, pass.language()) && !words.isEmpty()) {
          phrases.add(Phrase.of(words));
          words.clear();
        }
        words.add(word);
        covered = frame(word.endNs());
      }
      phrases.add(Phrase.of(words));
    }
    Frames rest = new Frames(covered, pass.frames().end());
    boolean holdsAWord = sound.loudFrames(rest) >= LOUD_FRAMES_IN_A_WORD;
    listenTo(rest, holdsAWord ? MIN_SOUND : MIN_SOUND_AT_END, pass.language());
  }

  /** Queues a pass if the frames are worth one, and says whether it did. */
  private boolean listenTo(Frames frames, int minSound, @Nullable String likelyLanguage) {
    if (passes == MAX_PASSES || sound.audibleFrames(frames) < minSound) {
      return false;
    }
    passes++;
    Frames audible = sound.stretches(frames, Integer.MAX_VALUE).get(0);
    pending.add(new Pass(prompt, audible.widened(MARGIN).within(frames), likelyLanguage));
    return true;
  }

  private static int middleOfLongestPause(List<Phrase> heard) {
    Frames pause =
        IntStream.range(1, heard.size())
            .mapToObj(
                i -> new Frames(frame(heard.get(i - 1).endNs()), frame(heard.get(i).startNs())))
            .max(Comparator.comparingInt(Frames::length))
            .orElseThrow();
    return pause.start() + pause.length() / 2;
  }

  private static int frame(long timeNs) {
    return (int) (timeNs / FRAME_NS);
  }

  Transcription transcription() {
    String language =
        spokenNsByLanguage.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(null);
    return new Transcription(
        language, phrases.stream().sorted(Comparator.comparingLong(Phrase::startNs)).toList());
  }
}
