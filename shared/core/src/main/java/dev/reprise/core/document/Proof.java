package dev.reprise.core.document;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One channel's words as they are shown now, and what the user wants in place of each. */
final class Proof {
  private static final long LEAST_ROOM_NS = 100 * Times.MILLISECOND_NS;

  private final @Nullable Integer channel;
  private final String content;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Shown> shown = new ArrayList<>();
  private final List<Correction> added = new ArrayList<>();

  /** A stretch, and whether it goes into one correction with the stretch before it. */
  private static final class Entry {
    Mending.Stretch stretch;
    final Span window;
    final List<Shown> words = new ArrayList<>();
    boolean joined;

    Entry(Mending.Stretch stretch, Span window) {
      this.stretch = stretch;
      this.window = window;
    }
  }

  private static final class Shown {
    final Speech.Word word;
    final int entry;
    String wanted;

    Shown(Speech.Word word, int entry) {
      this.word = word;
      this.entry = entry;
      wanted = word.text();
    }
  }

  Proof(@Nullable Integer channel, String contentId) {
    this.channel = channel;
    content = Correction.brief(contentId);
  }

  void append(Span window, List<Mending.Stretch> stretches) {
    for (Mending.Stretch stretch : stretches) {
      Entry entry = new Entry(stretch, window);
      stretch.shown().forEach(word -> entry.words.add(new Shown(word, entries.size())));
      entries.add(entry);
      shown.addAll(entry.words);
    }
  }

  List<Speech.Word> words() {
    return shown.stream().map(each -> each.word).toList();
  }

  /** Puts new words, or none, in place of those from one index up to another. */
  void replace(int from, int to, List<String> words) {
    for (int i = from; i < to; i++) {
      shown.get(i).wanted = "";
    }
    for (int k = 0; k < words.size(); k++) {
      shown.get(from + k * (to - from) / words.size()).wanted += words.get(k);
    }
    for (int e = shown.get(from).entry + 1; e <= shown.get(to - 1).entry; e++) {
      entries.get(e).joined =
          entries.get(e).window.equals(entries.get(e - 1).window)
              && entries.get(e).stretch.phrase() == entries.get(e - 1).stretch.phrase();
    }
  }

  void putBefore(int index, String text) {
    shown.get(index).wanted = text + shown.get(index).wanted;
  }

  void putAfter(int index, String text) {
    shown.get(index).wanted += text;
  }

  /** Puts words where none were heard, before the word at an index. */
  void insert(int index, Span span, String text) {
    long start = Math.max(span.start(), index == 0 ? 0 : shown.get(index - 1).word.endNs());
    long end =
        index == shown.size() ? span.end() : Math.min(span.end(), shown.get(index).word.startNs());
    if (end - start >= LEAST_ROOM_NS || shown.isEmpty()) {
      added.add(new Correction(new Span(start, end), channel, "", text, content));
    } else if (index > 0) {
      putAfter(index - 1, text);
    } else {
      putBefore(index, text);
    }
  }

  /** Takes out the corrections that were overwritten, and adds the new. Returns how many places. */
  int update(List<Correction> corrections) {
    int places = added.size();
    corrections.addAll(added);
    for (int from = 0, to = 1; from < entries.size(); to++) {
      if (to == entries.size() || !entries.get(to).joined) {
        places += update(entries.subList(from, to), corrections) ? 1 : 0;
        from = to;
      }
    }
    return places;
  }

  private boolean update(List<Entry> group, List<Correction> corrections) {
    List<Shown> words = group.stream().flatMap(entry -> entry.words.stream()).toList();
    String wanted = words.stream().map(word -> word.wanted).collect(Collectors.joining());
    if (wanted.equals(text(words.stream().map(word -> word.word).toList()))) {
      return false;
    }
    for (Entry entry : group) {
      if (entry.stretch.by() != null) {
        overwrite(entry, corrections);
      }
    }
    List<Speech.Word> heard =
        group.stream().flatMap(entry -> entry.stretch.heard().stream()).toList();
    if (!wanted.equals(text(heard))) {
      List<Speech.Word> timed =
          heard.isEmpty() ? words.stream().map(word -> word.word).toList() : heard;
      // No span is empty, so that each lies in just one window.
      long start = Math.min(timed.get(0).startNs(), group.get(0).window.end() - 1);
      long end = Math.max(timed.get(timed.size() - 1).endNs(), start + 1);
      corrections.add(new Correction(new Span(start, end), channel, text(heard), wanted, content));
    }
    return true;
  }

  /** A correction that runs on into another window is kept for its part there. */
  private void overwrite(Entry entry, List<Correction> corrections) {
    Correction old = requireNonNull(entry.stretch.by());
    if (corrections.remove(old) && !entry.window.union(old.span()).equals(entry.window)) {
      entries.stream()
          .filter(other -> other != entry && old.equals(other.stretch.by()))
          .forEach(
              other -> {
                Correction part =
                    new Correction(
                        old.span().intersection(other.window),
                        channel,
                        text(other.stretch.heard()),
                        text(other.stretch.shown()),
                        content);
                corrections.add(part);
                other.stretch =
                    new Mending.Stretch(
                        other.stretch.heard(), other.stretch.shown(), other.stretch.phrase(), part);
              });
    }
  }

  static String text(List<Speech.Word> words) {
    return words.stream().map(Speech.Word::text).collect(Collectors.joining());
  }
}
