package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Stage;
import dev.reprise.core.State;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.Sources;
import dev.reprise.core.recipe.Blueprint;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.recipe.Selection;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.List;

/**
 * Starts the runs that a user asks for. Like an admission, each reads the row and then the source.
 */
final class Requests {
  private final Context context;
  private final Documents documents;
  private final Sources sources;
  private final Admission admission;

  Requests(Context context) {
    this.context = context;
    documents = context.documents();
    sources = context.ports().sources();
    admission = new Admission(context);
  }

  /** A user asks for a source, which also revives a discarded document and mends a damaged one. */
  String add(String name, Request request) {
    String id = Document.idOf(name);
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Snapshot before = documents.snapshot(id).orElse(null);
      Source source = currentForUser(name);
      Selection remembered = before == null ? null : before.document().blueprint().selection();
      Blueprint wanted = admission.wanted(context.targets().select(remembered, request));
      Document known =
          before == null ? Document.admitted(source, wanted, context.nowMs()) : before.document();
      List<String> damage = before == null ? List.of() : new Verifier(context).damage(before);
      boolean isFor = known.source().equals(source) && known.blueprint().equals(wanted);
      boolean lackedModels = known.run() == null && damage.isEmpty() && lackedModels(known);
      Document after =
          known.edit(
              draft -> {
                Admission.present(draft);
                draft.round += lackedModels ? 1 : 0;
                draft.discarded = false;
                draft.restarts = 0;
                if (!damage.isEmpty()
                    || !isFor
                    || lackedModels
                    || known.failure() != null
                    || !(known.run() != null || known.isUpToDate())) {
                  startForUser(known, draft, source, wanted, damage);
                }
              });
      if (documents.replace(before == null ? null : before.row(), after)) {
        return id;
      }
    }
    throw Rows.tooBusy();
  }

  private boolean lackedModels(Document document) {
    return context.baseline(document).stream()
        .flatMap(manifest -> manifest.latest().stream())
        .map(Manifest.Entry::coverage)
        .anyMatch(coverage -> coverage.failed() > coverage.terminal());
  }

  /** A user asks for fresh attempts at what failed. */
  void retry(String id) {
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Snapshot before = documents.snapshot(id).orElseThrow(Refusals::unknown);
      Document known = before.document();
      if (known.state() != State.FAILED && !known.state().isCompleted()) {
        throw Refusals.byState(known);
      }
      List<String> damage = new Verifier(context).damage(before);
      if (damage.isEmpty()
          && known.failure() == null
          && known.isUpToDate()
          && requireNonNull(known.published()).health() == Publication.Health.WHOLE) {
        throw new BadInputException("nothing in it has failed, so there is nothing to retry");
      }
      Source source = currentForUser(known.name());
      Document after =
          known.edit(
              draft -> {
                draft.round++;
                draft.restarts = 0;
                startForUser(
                    known, draft, source, admission.wanted(known.blueprint().selection()), damage);
              });
      if (documents.replace(before.row(), after)) {
        return;
      }
    }
    throw Rows.tooBusy();
  }

  /** A user asks for an output afresh. It reads other outputs, so the source is not looked at. */
  void force(String id, String output) {
    documents.update(
        id,
        known -> {
          if (known.run() != null || known.visible() == null) {
            throw new BadInputException(
                "it is being worked on, or is no longer there. Try again once it has ended");
          }
          Selection selection =
              context
                  .targets()
                  .select(
                      known.blueprint().selection(), new Request(null, List.of(), List.of(output)))
                  .forcing(output, context.nowMs());
          return known.edit(
              draft -> {
                draft.restarts = 0;
                startForUser(known, draft, known.source(), admission.wanted(selection), List.of());
              });
        });
  }

  private Source currentForUser(String name) {
    try {
      return sources
          .current(name)
          .orElseThrow(
              () -> new BadInputException("the bucket holds no such object. Check its key"));
    } catch (SourceUnavailableException e) {
      documents.update(
          Document.idOf(name), known -> known.edit(draft -> Admission.unavailable(draft, e)));
      throw e;
    }
  }

  private void startForUser(
      Document known, Document.Draft draft, Source source, Blueprint wanted, List<String> damage) {
    draft.problems = Problems.NONE;
    damage.forEach(line -> draft.problems = draft.problems.plus(Verifier.note(line)));
    admission.start(
        known,
        draft,
        source,
        wanted,
        damage.isEmpty() ? Run.Purpose.UPDATE : Run.Purpose.MEND,
        false);
  }

  /**
   * Has whatever reads the transcript read it again. A run that has yet to do so needs no telling.
   */
  void deriveAgain(Document document, Document.Draft draft) {
    Run run = document.run();
    if (run == null
        ? document.isUpToDate() && document.failure() == null
        : run.step() > Stage.ENRICH_STEP) {
      admission.start(
          document,
          draft,
          document.source(),
          document.blueprint(),
          run == null ? Run.Purpose.UPDATE : run.purpose(),
          /* background= */ false);
      draft.unavailable = document.unavailable();
    }
  }
}
