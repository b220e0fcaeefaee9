package dev.reprise.outputs.insight;

import dev.reprise.core.Span;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.LanguageModel;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The producer of an insight that a language model may write, from a document's sentences. */
record Written(Insight insight, Object settings, Scribes.@Nullable Scribe scribe, Author author)
    implements WholeInsight.Teller, LanguageModel.User {
  /** Makes the value, from a script that has lines. */
  interface Author {
    Object write(Script script, Span extent, Scribes.@Nullable Scribe scribe);
  }

  @Override
  public Object identity() {
    return Arrays.asList(settings, scribe == null ? null : scribe.identity());
  }

  @Override
  public Duration windowWork() {
    return Duration.ofMillis(scribe == null ? 2 : 500);
  }

  @Override
  public Producer afresh(String outputId) {
    return new Written(insight, settings, scribe == null ? null : scribe.afresh(outputId), author);
  }

  @Override
  public Optional<LanguageModel> languageModel() {
    return Optional.ofNullable(scribe);
  }

  @Override
  public Object tell(Piece whole) {
    Script script = new Script(whole);
    return script.lines().isEmpty()
        ? insight.withoutInput()
        : author.write(script, whole.span(), scribe);
  }

  /** As much of some lines as a prompt may hold. */
  static String excerpt(List<Script.Line> lines, LanguageModel model) {
    return Gist.excerpt(lines, model.maxInput()).stream()
        .map(Script.Line::text)
        .collect(Collectors.joining("\n"));
  }
}
