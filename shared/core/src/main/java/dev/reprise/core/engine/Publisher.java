package dev.reprise.core.engine;

import dev.reprise.core.Stage;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.port.Task;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Edited;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a run's work visible with one write, drops its checkpoints, and tells the outlets. */
final class Publisher {
  private final Context context;
  private final Admission admission;
  private final Documents documents;

  Publisher(Context context, Admission admission) {
    this.context = context;
    this.admission = admission;
    documents = context.documents();
  }

  List<Task> publish(Snapshot snapshot, boolean repeated) {
    Document document = snapshot.document();
    Run run = document.run();
    boolean again = repeated && run != null;
    if (run != null && run.stage() == Stage.PUBLISH) {
      Assembler assembler = new Assembler(context, snapshot);
      Manifest manifest = assembler.assemble();
      again = !admission.isStillWanted(document);
      if (again) {
        admission.restart(document, Run.Purpose.UPDATE, null);
      } else {
        swap(snapshot, manifest, assembler.metDeaths());
      }
    }
    documents.snapshot(document.id()).ifPresent(new Reclaimer(context)::dropCheckpoints);
    again |= !deliver(document.id());
    return again ? List.of(Task.advance(document.id()).behind(run)) : List.of();
  }

  private void swap(Snapshot snapshot, Manifest manifest, boolean metDeaths) {
    Document assembled = snapshot.document();
    String token = assembled.lastToken();
    Ref ref = context.bodies().write(assembled.id(), token + "/manifest", manifest);
    Publication publication =
        new Publication(
            ref,
            assembled.source(),
            assembled.blueprint(),
            manifest.content(),
            manifest.plan(),
            health(manifest));
    documents.update(
        assembled.id(),
        document ->
            !document.wants(token)
                ? document
                : document.edit(
                    draft -> {
                      draft.run = null;
                      draft.published = publication;
                      if (document.edited() != null && !document.edited().erased()) {
                        draft.edited =
                            Edited.after(
                                document.edited(),
                                new Reader(context)
                                    .areAllNamed(
                                        manifest,
                                        publication.health(),
                                        context.edits().of(document)));
                      }
                      draft.keptAfter = token;

                      draft.tally = snapshot.tally();
                      draft.lastChanceAtMs = metDeaths ? context.afterGraceMs() : 0;
                      draft.sweepAt(context.afterGraceMs());
                    }));
  }

  private static Publication.Health health(Manifest manifest) {
    return manifest.latest().stream()
        .filter(entry -> entry.coverage().failed() > 0)
        .map(entry -> entry.required() ? Publication.Health.FAILED : Publication.Health.DEGRADED)
        .max(Comparator.naturalOrder())
        .orElse(Publication.Health.WHOLE);
  }

  /**
   * Has the outlets follow the row. If it has moved on meanwhile, our older news may have landed on
   * top of someone else's newer, so it is told again even if no longer owed.
   *
   * @return false if the document turned out to be damaged, and is being mended
   */
  private boolean deliver(String id) {
    Document document = documents.get(id).map(Stamped::value).filter(Document::owed).orElse(null);
    for (int race = 0; document != null; race++) {
      if (race == Rows.MAX_RACES) {
        throw Rows.tooBusy();
      }
      long beganMs = context.nowMs();
      try {
        tell(document, new Reader(context).open(document).orElse(null));
      } catch (DamageException e) {
        if (document.run() != null) {
          return true;
        }
        if (document.failure() == null && document.unavailable() == null) {
          admission.interrupt(document, e);
          return false;
        }
        // No run can mend it now, and what is damaged is never served.
        tell(document, null);
      }
      long told = document.revision();
      document =
          documents
              .update(
                  id,
                  now ->
                      now.revision() == told
                          ? now.edit(draft -> delivered(now, draft, beganMs))
                          : now)
              .filter(now -> now.revision() != told)
              .orElse(null);
    }
    return true;
  }

  /** Only now is it known that what was published can be read. */
  private void delivered(Document document, Document.Draft draft, long beganMs) {
    draft.delivery =
        document
            .delivery()
            .told(
                document.revision(), beganMs, context.nowMs(), context.tuning().grace().toMillis());
    if (document.isUpToDate() && document.failure() == null) {
      draft.restarts = 0;
    }
  }

  private void tell(Document document, @Nullable PublishedDocument visible) {
    Outlet.Change change =
        new Outlet.Change(
            document.id(),
            document.name(),
            document.revision(),
            document.state(),
            document.news(),
            visible);
    context.ports().outlets().forEach(outlet -> outlet.follow(change));
  }
}
