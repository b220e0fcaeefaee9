package dev.reprise.core.engine;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.insight.Insights;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Pin;
import dev.reprise.core.state.Publication;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user can do to documents, and to the library as a whole. */
public final class Operator {
  private static final int MAX_PINS = 32;

  private final Context context;
  private final Requests requests;
  private final Reclaimer reclaimer;

  Operator(Context context) {
    this.context = context;
    requests = new Requests(context);
    reclaimer = new Reclaimer(context);
  }

  /**
   * Asks again for what failed or is damaged, with fresh attempts.
   *
   * @throws BadInputException unless the document is failed, degraded or damaged, and at rest
   */
  public void retry(String id) {
    requests.retry(id);
    context.nudge(id);
  }

  /**
   * Computes one insight afresh, and then those that read it. A built-in one that the document
   * lacks is added. The old value is shown until the new one is published.
   *
   * @param insight the name of its output or of its kind
   * @throws RefusedException if there is no such insight
   * @throws BadInputException unless the document is published and at rest
   */
  public void force(String id, String insight) {
    Reader reader = new Reader(context);
    PublishedDocument published =
        reader
            .document(id)
            .flatMap(reader::open)
            .orElseThrow(
                () -> new BadInputException("it has nothing published to read. Add it first"));
    requests.force(id, Insights.of(published).outputName(insight));
    context.nudge(id);
  }

  /** Hides a document and stops its work. Its results are kept, in case it is added again. */
  public void discard(String id) {
    edit(id, (document, draft) -> stop(draft));
    context.nudge(id);
  }

  /** Discards a document, and erases its results now. */
  public void purge(String id) {
    edit(
        id,
        (document, draft) -> {
          if (!document.pins().isEmpty()) {
            throw new BadInputException("it is pinned. Unpin it first");
          }
          stop(draft);
          reclaimer.erase(document, draft);
        });
    context.nudge(id);
    // Each step that deletes may have left more pages; the sweep that follows a finish is not due.
    int deleted;
    do {
      deleted = context.documents().snapshot(id).map(reclaimer::sweep).orElse(0);
    } while (deleted > 0);
  }

  private static void stop(Document.Draft draft) {
    draft.discarded = true;
    draft.run = null;
  }

  /** Keeps the published revision whatever becomes of the source, and returns its number. */
  public long pin(String id) {
    Document pinned =
        edit(
            id,
            (document, draft) -> {
              Publication published = document.published();
              if (published == null) {
                throw new BadInputException("it has nothing published to pin. Add it first");
              }
              if (document.pins().stream()
                  .noneMatch(pin -> pin.manifest().equals(published.manifest()))) {
                if (document.pins().size() == MAX_PINS) {
                  throw new BadInputException(
                      "it has "
                          + MAX_PINS
                          + " pinned revisions, which is the most. Unpin it first");
                }
                Pin pin = new Pin(document.revision(), published.manifest(), published.health());
                draft.pins = Stream.concat(document.pins().stream(), Stream.of(pin)).toList();
              }
            });
    return pinned.pins().get(pinned.pins().size() - 1).revision();
  }

  /** Lets go of all of a document's pins. */
  public void unpin(String id) {
    edit(
        id,
        (document, draft) -> {
          if (!document.pins().isEmpty()) {
            draft.pins = List.of();
            if (document.published() == null && !document.isWanted()) {
              Reclaimer.eraseEdits(draft);
            }
            // A sweep that is half way has passed over what the pins reached.
            draft.sweep = null;
            draft.sweepAt(context.afterGraceMs());
          }
        });
  }

  /** Gives every document that has no recipe of its own this one. The audit does the repairs. */
  public void setRecipe(Recipe recipe) {
    context.targets().setLibraryRecipe(recipe);
    wakeAudit();
  }

  /** Has the next audit begin at once, as after a change of model. */
  public void wakeAudit() {
    AuditState.update(context, AuditState::awake);
  }

  /**
   * What the audit would recompute.
   *
   * @param recipe the library's recipe to be, or null to keep it
   * @param generations what some models' names would stand for
   */
  public Estimate estimate(@Nullable Recipe recipe, Map<String, String> generations) {
    return new Estimator(context, recipe, generations).estimate();
  }

  /** The objects that {@link #backfill} would take in. None, for a local library. */
  public Stream<Bucket.Entry> unknownObjects() {
    return context.ports().sources() instanceof Bucket bucket
        ? BucketMerge.pairs(context, bucket, null)
            .filter(pair -> pair.listing() == null)
            .flatMap(pair -> Stream.ofNullable(pair.entry()))
        : Stream.empty();
  }

  /** Lets the audit take in the objects that are older than the library. */
  public void backfill() {
    AuditState.update(context, state -> state.backfilling().awake());
  }

  private Document edit(String id, BiConsumer<Document, Document.Draft> change) {
    return context
        .documents()
        .update(id, document -> document.edit(draft -> change.accept(document, draft)))
        .orElseThrow(Refusals::unknown);
  }
}
