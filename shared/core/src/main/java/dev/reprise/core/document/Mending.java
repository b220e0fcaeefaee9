package dev.reprise.core.document;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lays corrections over one channel of one window. Another model's word times differ a little, so a
 * correction first looks nearby for the words that it replaced, or for its own, and only then takes
 * whatever lies in its span. In other content it must find them.
 */
final class Mending {
  private static final long NEAR_NS = 600 * Times.MILLISECOND_NS;
  private static final Pattern NOT_SOUNDED = Pattern.compile("[^\\p{L}\\p{N}]+");

  private final List<Stretch> stretches = new ArrayList<>();
  private final Span window;

  /** One word as it was heard, or the words that one correction took and gave. */
  record Stretch(
      List<Speech.Word> heard, List<Speech.Word> shown, int phrase, @Nullable Correction by) {}

  /** The stretches from one index up to another. */
  private record Place(int from, int to) {}

  private Mending(Span window) {
    this.window = window;
  }

  static Speech of(Speech speech, Span window, List<Correction> corrections, String contentId) {
    if (corrections.isEmpty()) {
      return speech;
    }
    List<Speech.Phrase> phrases = new ArrayList<>();
    for (Integer channel : speech.channelNumbers()) {
      List<Speech.Word> open = new ArrayList<>();
      Integer phrase = null;
      for (Stretch stretch : stretches(speech, channel, window, corrections, contentId)) {
        if (phrase == null || phrase != stretch.phrase()) {
          open = new ArrayList<>();
          phrases.add(new Speech.Phrase(open, channel));
          phrase = stretch.phrase();
        }
        open.addAll(stretch.shown());
      }
    }
    return speech.with(phrases);
  }

  static List<Stretch> stretches(
      Speech speech,
      @Nullable Integer channel,
      Span window,
      List<Correction> corrections,
      String contentId) {
    Mending mending = new Mending(window);
    for (int phrase = 0; phrase < speech.phrases().size(); phrase++) {
      if (Objects.equals(speech.phrases().get(phrase).channel(), channel)) {
        for (Speech.Word word : speech.phrases().get(phrase).words()) {
          mending.stretches.add(new Stretch(List.of(word), List.of(word), phrase, null));
        }
      }
    }
    for (Correction correction : corrections) {
      boolean ownChannel = Objects.equals(correction.channel(), channel);
      // One made before the channels were parted, or joined, goes where its words are.
      if (ownChannel || correction.channel() == null || channel == null) {
        mending.apply(
            correction, ownChannel && correction.content().equals(Correction.brief(contentId)));
      }
    }
    return mending.stretches;
  }

  private void apply(Correction correction, boolean trustsTimes) {
    boolean inside = window.union(correction.span()).equals(window);
    Place found = inside ? byWords(correction) : null;
    if (found == null && !trustsTimes) {
      return;
    }
    Place place = found != null ? found : byTime(correction.span());
    List<Stretch> taken = stretches.subList(place.from(), place.to());
    List<Speech.Word> heard = taken.stream().map(stretch -> stretch.heard().get(0)).toList();
    List<Speech.Word> shown =
        timed(correction.text(), found != null ? heard : List.of(), correction.span()).stream()
            .filter(word -> inside || holds(window, word))
            .toList();
    int phrase = taken.isEmpty() ? -1 - stretches.size() : taken.get(0).phrase();
    taken.clear();
    taken.add(new Stretch(heard, shown, phrase, correction));
  }

  private @Nullable Place byWords(Correction correction) {
    Span span = correction.span();
    Set<String> sought =
        new HashSet<>(List.of(sound(correction.heard()), sound(correction.text())));
    sought.remove("");
    Place best = null;
    long bestScore = Long.MIN_VALUE;
    for (int from = 0; from < stretches.size(); from++) {
      if (!isFree(from) || Math.abs(word(from).startNs() - span.start()) > NEAR_NS) {
        continue;
      }
      StringBuilder text = new StringBuilder();
      for (int last = from; isFree(last) && word(last).endNs() <= span.end() + NEAR_NS; last++) {
        text.append(word(last).text());
        long endMissNs = Math.abs(word(last).endNs() - span.end());
        long missNs = Math.abs(word(from).startNs() - span.start()) + endMissNs;
        if (missNs <= 1 && correction.heard().contentEquals(text)) {
          return new Place(from, last + 1);
        }
        String sound = endMissNs <= NEAR_NS ? sound(text.toString()) : "";
        // Where one holds the other, as when a word was put in or left out, the longer is meant.
        long score = sound.length() * 4L * NEAR_NS - missNs;
        if (sought.contains(sound) && score > bestScore) {
          best = new Place(from, last + 1);
          bestScore = score;
        }
      }
    }
    return correction.heard().isEmpty() && best != null && !holds(span, word(best.from()))
        ? null
        : best;
  }

  private Place byTime(Span span) {
    int from = 0;
    while (from < stretches.size() && isBefore(stretches.get(from), span)) {
      from++;
    }
    int to = from;
    while (isFree(to) && middle(word(to)) < span.end()) {
      to++;
    }
    return new Place(from, to);
  }

  private static boolean isBefore(Stretch stretch, Span span) {
    return stretch.by() == null
        ? middle(stretch.heard().get(0)) <= span.start()
        : stretch.by().span().start() <= span.start();
  }

  private boolean isFree(int index) {
    return index < stretches.size() && stretches.get(index).by() == null;
  }

  private Speech.Word word(int index) {
    return stretches.get(index).heard().get(0);
  }

  /** A word for a word keeps its time. Otherwise they share the whole by their lengths. */
  private static List<Speech.Word> timed(String text, List<Speech.Word> heard, Span anchor) {
    List<Token> typed = Token.ofText(text, 0);
    long start = heard.isEmpty() ? anchor.start() : heard.get(0).startNs();
    long end = heard.isEmpty() ? anchor.end() : heard.get(heard.size() - 1).endNs();
    List<Speech.Word> words = new ArrayList<>();
    for (Token word : typed) {
      double nsPerByte = (end - start) / (double) Token.extent(typed).end();
      boolean paired = typed.size() == heard.size();
      words.add(
          new Speech.Word(
              word.text(),
              paired
                  ? heard.get(words.size()).startNs()
                  : start + Math.round(word.span().start() * nsPerByte),
              paired
                  ? heard.get(words.size()).endNs()
                  : start + Math.round(word.span().end() * nsPerByte),
              1));
    }
    return words;
  }

  private static boolean holds(Span span, Speech.Word word) {
    return middle(word) >= span.start() && middle(word) < span.end();
  }

  private static long middle(Speech.Word word) {
    return (word.startNs() + word.endNs()) / 2;
  }

  private static String sound(String text) {
    return NOT_SOUNDED.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
