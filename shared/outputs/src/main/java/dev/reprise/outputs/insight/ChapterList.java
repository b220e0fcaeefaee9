package dev.reprise.outputs.insight;

import dev.reprise.core.Span;
import dev.reprise.core.insight.Chapters;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Quote;
import dev.reprise.core.output.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code chapters} insight. Where they begin never depends on a language model. */
final class ChapterList {
  private static final String MOST = "most";
  private static final int MOST_BY_DEFAULT = 40;
  private static final int TITLE_CHARS = 70;
  private static final String TASK =
      "Give them a title of at most eight words, in their own language. Reply with the title alone.";
  private static final Pattern DRESSING =
      Pattern.compile("^(?i:[\\s#*\"“]*title\\W*:)?[\\s#*\"“]*|[\\s*\"”.]{1,20}$");

  private ChapterList() {}

  static Kind kind(Scribes scribes) {
    return new WholeInsight(
        Insight.CHAPTERS,
        /* version= */ 2,
        Script.INPUT_KINDS,
        Scribes.keysAnd(MOST),
        settings -> {
          int most = settings.wholeNumber(MOST, MOST_BY_DEFAULT, 1, 200);
          return new Written(
              Insight.CHAPTERS,
              most,
              scribes.named(settings),
              (script, extent, scribe) -> write(script, extent, most, scribe));
        });
  }

  static List<List<Script.Line>> parts(Script script) {
    return parts(script, MOST_BY_DEFAULT);
  }

  private static List<List<Script.Line>> parts(Script script, int most) {
    return Topics.of(script.lines(), Wording.stretch(script.inText()) * 2 / 3, most);
  }

  private static Chapters write(
      Script script, Span extent, int most, Scribes.@Nullable Scribe scribe) {
    List<List<Script.Line>> parts = parts(script, most);
    List<Chapters.Chapter> chapters = new ArrayList<>();
    long start = extent.start();
    for (int i = 0; i < parts.size(); i++) {
      List<Script.Line> part = parts.get(i);
      long end =
          i + 1 < parts.size()
              ? parts.get(i + 1).get(0).span().start()
              : Math.max(start, extent.end());
      Quote gist = Gist.of(part, 1, Integer.MAX_VALUE).get(0).quote();
      String title =
          scribe == null
              ? title(gist.text())
              : scribe.write(Written.excerpt(part, scribe), TASK, ChapterList::title);
      chapters.add(
          new Chapters.Chapter(
              Place.of(new Span(start, end), script.inText()), title, gist, script.keywords(part)));
      start = end;
    }
    return new Chapters(chapters, scribe == null ? null : scribe.name());
  }

  /** The first line that is no preamble, without the marks that models put around a title. */
  static String title(String reply) {
    List<String> lines =
        reply
            .lines()
            .map(line -> DRESSING.matcher(line).replaceAll(""))
            .filter(line -> !line.isEmpty())
            .toList();
    return lines.stream()
        .filter(line -> !line.endsWith(":") || lines.size() == 1)
        .findFirst()
        .map(line -> Wording.clipped(line, TITLE_CHARS))
        .orElseThrow(Scribes::malformed);
  }
}
