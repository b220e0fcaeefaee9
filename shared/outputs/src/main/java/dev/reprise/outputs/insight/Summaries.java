package dev.reprise.outputs.insight;

import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Quote;
import dev.reprise.core.insight.Summary;
import dev.reprise.core.output.Kind;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code summary} insight. */
final class Summaries {
  private static final String SENTENCES = "sentences";
  private static final int MOST_BY_DEFAULT = 8;
  private static final int MOST_WRITTEN_CHARS = 3000;

  private Summaries() {}

  static Kind kind(Scribes scribes) {
    return new WholeInsight(
        Insight.SUMMARY,
        /* version= */ 1,
        Script.INPUT_KINDS,
        Scribes.keysAnd(SENTENCES),
        settings -> {
          int sentences = settings.wholeNumber(SENTENCES, 0, 0, 50);
          return new Written(
              Insight.SUMMARY,
              sentences,
              scribes.named(settings),
              (script, extent, scribe) -> write(script, sentences, scribe));
        });
  }

  private static Summary write(Script script, int wanted, Scribes.@Nullable Scribe scribe) {
    List<Script.Line> lines = script.lines();
    int count =
        wanted > 0
            ? wanted
            : Math.min(MOST_BY_DEFAULT, (int) Math.ceil(Math.sqrt(lines.size()) * 0.6));
    List<Quote> own =
        Gist.of(lines, count, Integer.MAX_VALUE).stream().map(Script.Line::quote).toList();
    String text =
        scribe == null
            ? own.stream().map(Quote::text).collect(Collectors.joining(" "))
            : scribe.write(
                Written.excerpt(lines, scribe),
                "Summarise them in at most "
                    + count
                    + " sentences, in their own language. Reply with the summary alone.",
                reply -> Wording.clipped(reply, MOST_WRITTEN_CHARS));
    return new Summary(text, own, script.keywords(lines), scribe == null ? null : scribe.name());
  }
}
