package dev.reprise.core.engine;

import dev.reprise.core.port.Catalog;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A language model's latest answers, in one row, so that a question asked again costs nothing. */
record Answers(List<Kept> answers) {
  private static final Catalog.Key KEY = new Catalog.Key("library", "answers");
  private static final int MOST = 20;

  /** {@code asked} is a digest of the model and the prompt, which quotes those documents. */
  record Kept(String asked, List<String> documents, String text) {}

  static Optional<String> recall(Context context, String asked) {
    return kept(context).filter(kept -> kept.asked().equals(asked)).findFirst().map(Kept::text);
  }

  static void keep(Context context, Kept answer) {
    change(context, kept -> Stream.concat(Stream.of(answer), kept).limit(MOST));
  }

  /** An answer may repeat a document's words, so it does not outlive them. */
  static void forget(Context context, String document) {
    if (kept(context).anyMatch(kept -> kept.documents().contains(document))) {
      change(context, all -> all.filter(kept -> !kept.documents().contains(document)));
    }
  }

  private static Stream<Kept> kept(Context context) {
    return context.rows().get(KEY, Answers.class).stream()
        .flatMap(row -> row.value().answers().stream());
  }

  private static void change(Context context, UnaryOperator<Stream<Kept>> change) {
    context
        .rows()
        .update(
            KEY,
            Answers.class,
            before ->
                new Answers(
                    change.apply(before.stream().flatMap(row -> row.answers().stream())).toList()));
  }
}
