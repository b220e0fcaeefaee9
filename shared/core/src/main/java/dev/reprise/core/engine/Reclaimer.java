package dev.reprise.core.engine;

import dev.reprise.core.port.Bucket;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Edited;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Pin;
import dev.reprise.core.state.Presence;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import dev.reprise.core.state.Sweep;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Deletes what nothing reaches any longer, a bounded piece at a time. */
final class Reclaimer {
  private static final int LIST_PAGE = 1000;

  private final Context context;
  private final Documents documents;

  Reclaimer(Context context) {
    this.context = context;
    documents = context.documents();
  }

  /** No reader opens a checkpoint, and a worker that still wants these has been fenced. */
  void dropCheckpoints(Snapshot snapshot) {
    List<Stamped<Lane>> spent =
        snapshot.laneRows().stream().filter(lane -> !snapshot.isKept(lane.value())).toList();
    if (!spent.isEmpty()) {
      context
          .ports()
          .store()
          .delete(
              spent.stream()
                  .flatMap(lane -> lane.value().chain().stream())
                  .map(link -> link.ref().key())
                  .toList());
      documents.deleteLanes(snapshot.document().id(), spent);
    }
  }

  /** Gives up all of a document's results, but for its pins, and has them swept at once. */
  void erase(Document document, Document.Draft draft) {
    draft.run = null;
    draft.published = null;
    draft.keptAfter = document.lastToken();
    draft.problems = Problems.NONE;
    if (document.pins().isEmpty()) {
      eraseEdits(draft);
    }
    draft.eraseAtMs = 0;
    draft.sweep = new Sweep(context.nowMs(), true, draft.keptAfter, null, null);
  }

  /** Names and corrections go with the last revision that they could be laid over. */
  static void eraseEdits(Document.Draft draft) {
    if (draft.edited != null) {
      draft.edited = new Edited(draft.edited.changes(), /* confirmed= */ false, /* erased= */ true);
    }
  }

  /**
   * Takes one step of the sweep, if one is due.
   *
   * @return the number of objects deleted
   */
  int sweep(Snapshot snapshot) {
    Document document = snapshot.document();
    Sweep sweep = document.sweep();
    if (sweep == null || context.nowMs() < sweep.atMs()) {
      return 0;
    }
    dropCheckpoints(snapshot);
    if (sweep.early()) {
      Answers.forget(context, document.id());
    }
    if (document.edited() != null && document.edited().erased()) {
      context.edits().deleteErased(document.id(), documents);
    }
    List<String> keys =
        context.ports().store().list(Ref.folder(document.id()), sweep.after(), LIST_PAGE);
    List<String> doomed = unreachable(document, sweep, keys);
    if (!doomed.isEmpty()) {
      context.ports().store().delete(doomed);
    }
    if (keys.size() == LIST_PAGE) {
      Sweep rest =
          new Sweep(
              sweep.atMs(), sweep.early(), sweep.upTo(), sweep.keep(), keys.get(LIST_PAGE - 1));
      documents.update(
          document.id(),
          now -> sweep.equals(now.sweep()) ? now.edit(draft -> draft.sweep = rest) : now);
    } else {
      finish(snapshot, sweep, keys.isEmpty() && sweep.after() == null);
    }
    return doomed.size();
  }

  private List<String> unreachable(Document document, Sweep sweep, List<String> keys) {
    List<Ref> old =
        keys.stream()
            .map(Ref::new)
            .filter(ref -> ref.token().compareTo(sweep.upTo()) <= 0)
            .toList();
    if (old.isEmpty()) {
      return List.of();
    }
    Set<Ref> reached = new HashSet<>();
    Stream.concat(Stream.ofNullable(sweep.keep()), document.pins().stream().map(Pin::manifest))
        .distinct()
        .forEach(
            manifest -> {
              reached.add(manifest);
              // A damaged manifest might have reached anything.
              reached.addAll(
                  context
                      .bodies()
                      .readIfIntact(manifest, Manifest.class)
                      .map(Manifest::refs)
                      .orElse(old));
            });
    return old.stream().filter(ref -> !reached.contains(ref)).map(Ref::key).toList();
  }

  private void finish(Snapshot snapshot, Sweep sweep, boolean wasEmpty) {
    Document swept = snapshot.document();
    List<String> left =
        swept.contents().stream().filter(content -> !snapshot.holds(content)).toList();
    left.forEach(content -> new Twins(context).leave(swept.id(), content));
    if (wasEmpty
        && !sweep.early()
        && isTombstone(swept)
        && swept.delivery().echoAtMs() == 0
        && !swept.owed()
        && documents.delete(snapshot.row())) {
      return;
    }
    documents.update(
        swept.id(),
        now ->
            !sweep.equals(now.sweep())
                ? now
                : now.edit(
                    draft -> {
                      boolean sameRuns =
                          now.lastToken().equals(swept.lastToken()) && now.run() == null;
                      if (sameRuns) {
                        draft.contents =
                            now.contents().stream()
                                .filter(content -> !left.contains(content))
                                .toList();
                      }
                      draft.sweep = null;
                      if (sweep.early()
                          || !now.keptAfter().equals(sweep.upTo())
                          || isTombstone(now)) {
                        draft.sweepAt(context.afterGraceMs());
                      }
                    }));
  }

  /**
   * A discarded object's row must stay while it is in the bucket, or the audit would take it in.
   */
  private boolean isTombstone(Document document) {
    boolean forgotten =
        document.presence() == Presence.GONE
            || (document.discarded() && !(context.ports().sources() instanceof Bucket));
    return forgotten
        && document.eraseAtMs() == 0
        && document.published() == null
        && document.pins().isEmpty()
        && document.keptAfter().equals(document.lastToken());
  }
}
