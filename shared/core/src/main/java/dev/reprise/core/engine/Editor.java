package dev.reprise.core.engine;

import dev.reprise.core.Nearest;
import dev.reprise.core.document.Edits;
import dev.reprise.core.document.Names;
import dev.reprise.core.document.Proofreading;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.document.Typed;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.export.SubtitleReader;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Edited;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Stamped;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * What a user can say about a document: who its speakers are, and what they really said. Each
 * change is one commit, is seen by readers at once, and queues the news for the outlets. Whatever
 * is wrong is a {@link BadInputException}, and changes nothing.
 */
public final class Editor {
  private static final int MOST_TYPED_CHARS = 20_000;

  private final Context context;
  private final Requests requests;
  private final Reader reader;

  /** A name that is suggested for its voice, and the ids of the documents that confirmed it. */
  public record KnownVoice(String name, List<String> documents) {}

  Editor(Context context) {
    this.context = context;
    requests = new Requests(context);
    reader = new Reader(context);
  }

  /** A document's speakers. There are none unless it has a {@code diarize} output, or channels. */
  public Cast speakers(String id) {
    return Cast.of(visible(row(id).value()), () -> context.edits().allNames().values());
  }

  /**
   * Names all of a completed document's speakers, in order.
   *
   * @param result that of the {@link Cast} which the user saw
   */
  public void confirm(String id, String result, List<String> labels) {
    edit(
        id,
        document -> {
          if (!document.state().isCompleted()) {
            throw Refusals.byState(document);
          }
          PublishedDocument visible = visible(document);
          Speakers speakers = visible.speakers();
          if (speakers.count() == 0) {
            throw new BadInputException(
                visible.hasSpeakerOutput()
                    ? "nobody was heard in it, so there is nobody to name"
                    : "it has no speakers. Add it again with the output \"speakers\"");
          }
          if (!speakers.result().equals(result)) {
            throw new BadInputException(
                "its speakers have changed since they were listed. List them again");
          }
          return visible
              .edits()
              .with(Names.of(visible.manifest().content().id(), speakers, labels));
        });
  }

  public List<KnownVoice> knownVoices() {
    Map<String, Set<String>> documents = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    context
        .edits()
        .allNames()
        .forEach(
            (id, names) ->
                names
                    .names()
                    .forEach(
                        name ->
                            documents
                                .computeIfAbsent(name.name(), unused -> new TreeSet<>())
                                .add(id)));
    return documents.entrySet().stream()
        .map(entry -> new KnownVoice(entry.getKey(), List.copyOf(entry.getValue())))
        .toList();
  }

  /** Takes a name and its voice vectors out of every document, and returns their ids. */
  public List<String> forget(String name) {
    Map<String, Names> known = context.edits().allNames();
    List<String> ids =
        known.entrySet().stream()
            .filter(entry -> entry.getValue().names().stream().anyMatch(each -> each.is(name)))
            .map(Map.Entry::getKey)
            .toList();
    if (ids.isEmpty()) {
      List<String> names = knownVoices().stream().map(KnownVoice::name).toList();
      throw new BadInputException(
          "no voice is known as \"%s\". %s"
              .formatted(
                  name, names.isEmpty() ? "None has been named" : Nearest.hint(name, names)));
    }
    for (String id : ids) {
      context.edits().deleteErased(id, context.documents());
      edit(
          id,
          document -> {
            Edits edits = context.edits().of(document);
            return edits.with(edits.names().without(name));
          });
    }
    return ids;
  }

  /**
   * Puts a text, or none, in place of the words that begin within a span. What is derived from the
   * transcript is then made again, for the windows that changed.
   *
   * @return the number of places that differed
   */
  public int correct(String id, Typed typed) {
    if (typed.text().length() > MOST_TYPED_CHARS) {
      throw new BadInputException("the text is over 20,000 characters. Give it in parts");
    }
    return proofread(id, document -> Proofreading.ofSpan(document, typed));
  }

  /** The same for all that differs in an SRT or VTT file. */
  public int correct(String id, byte[] subtitles) {
    return proofread(
        id,
        document ->
            Proofreading.ofSubtitles(
                document, SubtitleReader.read(subtitles, document.speakers())));
  }

  /** Drops all of a document's corrections, and returns their number. */
  public int dropCorrections(String id) {
    return proofread(
        id, document -> new Proofreading(List.of(), document.edits().corrections().size()));
  }

  private int proofread(String id, Function<PublishedDocument, Proofreading> work) {
    AtomicInteger places = new AtomicInteger();
    edit(
        id,
        document -> {
          PublishedDocument visible = visible(document);
          if (visible.isText()
              || visible.wording().filter(entry -> !entry.parts().isEmpty()).isEmpty()) {
            throw new BadInputException("it has no transcript to correct");
          }
          Proofreading done = work.apply(visible);
          // A commit that seemed lost may have been won, and the next try then finds no difference.
          places.accumulateAndGet(done.places(), Math::max);
          return visible.edits().with(done.corrections());
        });
    return places.get();
  }

  private void edit(String id, Function<Document, Edits> change) {
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Stamped<Document> row = row(id);
      Document document = row.value();
      Edits before = context.edits().of(document);
      Edits after = change.apply(document);
      Publication published = document.published();
      boolean confirmed =
          published != null
              && context
                  .baseline(document)
                  .filter(manifest -> reader.areAllNamed(manifest, published.health(), after))
                  .isPresent();
      Document edited =
          document.edit(
              draft -> {
                draft.edited = Edited.after(document.edited(), confirmed);
                if (!after.corrections().equals(before.corrections())) {
                  requests.deriveAgain(document, draft);
                }
              });
      if (after.equals(before)
          || context.documents().replace(row, edited, context.edits().writes(id, after))) {
        context.nudge(id);
        return;
      }
    }
    throw Rows.tooBusy();
  }

  private Stamped<Document> row(String id) {
    return context.documents().get(id).orElseThrow(Refusals::unknown);
  }

  private PublishedDocument visible(Document document) {
    return reader.open(document).orElseThrow(() -> Refusals.byState(document));
  }
}
