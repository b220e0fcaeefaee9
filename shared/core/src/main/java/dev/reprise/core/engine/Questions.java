package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Digests;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import dev.reprise.core.insight.Answer;
import dev.reprise.core.insight.Citations;
import dev.reprise.core.insight.LanguageModel;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Quote;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.Search;
import dev.reprise.core.search.SearchQuery;
import dev.reprise.core.state.Document;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Answers questions from the moments that a search finds. A document's words go only to a model
 * that one of its own insights names.
 */
public final class Questions {
  private static final int MOMENTS = 8;
  private static final int MOST_ANSWER_CHARS = 3000;

  /** A passage is about a sentence, and its neighbours often hold the answer. */
  private static final long AROUND_NS = 4 * Times.SECOND_NS;

  private static final long AROUND_BYTES = 60;
  private static final int MOST_WIDENED_CHARS = 800;
  private static final String PROMPT =
      """
      Here are numbered excerpts. If they do not hold the answer to the question, say so.

      %s

      Using only these excerpts, and citing their numbers in square brackets, answer briefly: %s""";
  private static final String NO_MODEL =
      "no language model is named, so these are just the nearest moments. For a written answer,"
          + " give the recipe's summary an endpoint";

  private final Context context;
  private final Search search;
  private final Reader reader;

  private record Found(Document document, Quote quote, Optional<LanguageModel> model) {}

  Questions(Context context, Search search) {
    this.context = context;
    this.search = search;
    reader = new Reader(context);
  }

  /**
   * Finds the moments, and has the model of the best that has one write from them.
   *
   * @param filters those of a search, such as {@code document} with an id
   * @throws RefusedException if the question or a filter is wrong
   * @throws OutageException if the model is busy or does not answer in time
   * @throws BadInputException if it fails otherwise
   */
  public Answer ask(String question, List<Map.Entry<String, String>> filters) {
    // To a search, quotation marks would make a phrase that must occur.
    Results results = search.find(SearchQuery.ofText(question.replaceAll("[\"“”„]", " "), filters));
    List<String> notes = new ArrayList<>(results.notes());
    List<Found> found = moments(results.hits());
    LanguageModel model =
        found.stream().flatMap(one -> one.model().stream()).findFirst().orElse(null);
    if (model == null) {
      notes.add(found.isEmpty() ? "nothing was found to answer from. Try other words" : NO_MODEL);
      return new Answer(null, null, numbered(found, List.of()), notes);
    }
    List<Found> allowed =
        found.stream()
            .filter(
                one ->
                    one.model()
                        .filter(own -> own.generation().equals(model.generation()))
                        .isPresent())
            .toList();
    if (allowed.size() < found.size()) {
      notes.add("documents whose insights do not name " + model.name() + " were not shown to it");
    }
    List<Found> shown = fitting(allowed, model.maxInput());
    String text = reply(model, question, shown);
    List<Integer> cited = Citations.in(text, shown.size());
    if (cited.isEmpty()) {
      notes.add("the model cited no moment. Check its answer against those that it was shown");
    }
    return new Answer(text, model.name(), numbered(shown, cited), notes);
  }

  private List<Found> moments(List<Hit> hits) {
    List<Found> found = new ArrayList<>();
    for (Hit hit : hits) {
      Document document = reader.document(hit.id()).orElse(null);
      boolean repeats =
          found.stream()
              .anyMatch(
                  one ->
                      one.document().id().equals(hit.id())
                          && one.quote().text().contains(hit.text()));
      if (document != null && !hit.text().isBlank() && !repeats && found.size() < MOMENTS) {
        reader
            .open(document)
            .ifPresent(
                published ->
                    found.add(new Found(document, widened(hit, published), model(document))));
      }
    }
    return found;
  }

  private Optional<LanguageModel> model(Document document) {
    return context.targets().of(document.blueprint()).outputs().stream()
        .flatMap(
            output ->
                output.producer() instanceof LanguageModel.User user
                    ? user.languageModel().stream()
                    : Stream.empty())
        .findFirst();
  }

  /** What was seen in pictures has no neighbours. */
  private static Quote widened(Hit hit, PublishedDocument document) {
    boolean inText = hit.startByte() != null;
    Span span =
        inText
            ? new Span(requireNonNull(hit.startByte()), requireNonNull(hit.endByte()))
            : new Span(hit.startNs(), hit.endNs());
    long around = inText ? AROUND_BYTES : AROUND_NS;
    List<Token> words =
        Sentences.of(words(document, widened(span, 10 * around))).stream()
            .filter(sentence -> Token.extent(sentence).touches(widened(span, around)))
            .flatMap(List::stream)
            .toList();
    String text = Token.line(words);
    return text.contains(hit.text()) && text.length() <= MOST_WIDENED_CHARS
        ? new Quote(Place.of(Token.extent(words), inText), text)
        : new Quote(Place.of(span, inText), hit.text());
  }

  private static Span widened(Span span, long by) {
    return new Span(Math.max(0, span.start() - by), span.end() + by);
  }

  private static List<Token> words(PublishedDocument document, Span within) {
    return !document.isText()
        ? document.spoken(within)
        : document.wording().stream()
            .flatMap(text -> document.results(text, within))
            .flatMap(
                window ->
                    Stream.ofNullable(window.value())
                        .flatMap(
                            value ->
                                Token.ofText(
                                    Json.read(value, TextKind.Value.class).text(),
                                    window.span().start())
                                    .stream()))
            .toList();
  }

  private static List<Found> fitting(List<Found> found, int mostChars) {
    int count = 1;
    int chars = found.get(0).quote().text().length();
    while (count < found.size()
        && (chars += found.get(count).quote().text().length()) <= mostChars) {
      count++;
    }
    return found.subList(0, count);
  }

  private String reply(LanguageModel model, String question, List<Found> shown) {
    String prompt =
        PROMPT.formatted(
            Citations.numbered(shown.stream().map(one -> one.quote().text()).toList()),
            question.strip());
    String asked = Digests.id(model.generation(), prompt);
    Optional<String> earlier = Answers.recall(context, asked);
    if (earlier.isPresent()) {
      return earlier.get();
    }
    StringBuilder reply = new StringBuilder();
    model.reply(prompt).codePoints().limit(MOST_ANSWER_CHARS).forEach(reply::appendCodePoint);
    String text = Citations.keepingOnly(shown.size(), reply.toString());
    List<String> documents = shown.stream().map(one -> one.document().id()).distinct().toList();
    Answers.keep(context, new Answers.Kept(asked, documents, text));
    // One may have been erased while the model was writing.
    documents.stream()
        .filter(id -> reader.document(id).map(Document::visible).isEmpty())
        .forEach(id -> Answers.forget(context, id));
    return text;
  }

  private static List<Answer.Moment> numbered(List<Found> found, List<Integer> cited) {
    List<Answer.Moment> moments = new ArrayList<>();
    for (Found one : found) {
      int number = moments.size() + 1;
      moments.add(
          new Answer.Moment(
              number,
              cited.contains(number),
              one.document().id(),
              one.document().name(),
              one.quote().place(),
              one.quote().text()));
    }
    return moments;
  }
}
