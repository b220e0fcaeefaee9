package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Stage;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Blueprint;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.recipe.Selection;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts and closes runs. Each decision reads the row, then the source's current version, and
 * writes on condition that the row has not changed, so that the latest look at the source wins.
 */
final class Admission {
  private static final int MAX_RESTARTS = 5;

  private final Context context;
  private final Documents documents;

  Admission(Context context) {
    this.context = context;
    documents = context.documents();
  }

  String add(String name, Request request) {
    String id = Document.idOf(name);
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Snapshot before = documents.snapshot(id).orElse(null);
      Source source = currentForAdd(name);
      Selection remembered = before == null ? null : before.document().blueprint().selection();
      Blueprint wanted =
          context.targets().current(context.targets().select(remembered, request)).blueprint();
      Document known =
          before == null ? Document.admitted(source, wanted, context.nowMs()) : before.document();
      List<String> damage = before == null ? List.of() : new Verifier(context).damage(before);
      boolean starts =
          !damage.isEmpty() || known.failure() != null || !isFor(known, source, wanted);
      Document after =
          known.edit(
              draft -> {
                draft.unavailable = null;
                draft.restarts = 0;
                if (starts) {
                  draft.problems = Problems.NONE;
                  damage.forEach(line -> draft.problems = draft.problems.plus(Verifier.note(line)));
                  start(
                      known,
                      draft,
                      source,
                      wanted,
                      damage.isEmpty() ? Run.Purpose.UPDATE : Run.Purpose.MEND);
                }
              });
      if (documents.replace(before == null ? null : before.row(), after)) {
        return id;
      }
    }
    throw Rows.tooBusy();
  }

  private Source currentForAdd(String name) {
    try {
      return context
          .ports()
          .sources()
          .current(name)
          .orElseThrow(() -> new SourceUnavailableException("no such object. Check its key"));
    } catch (SourceUnavailableException e) {
      documents.update(Document.idOf(name), known -> known.edit(draft -> unavailable(draft, e)));
      throw e;
    }
  }

  /** Whether the document's run, or else what it has published, is for just this. */
  private static boolean isFor(Document document, Source source, Blueprint wanted) {
    if (document.run() != null) {
      return document.source().equals(source) && document.blueprint().equals(wanted);
    }
    Publication published = document.published();
    return published != null
        && published.source().equals(source)
        && published.blueprint().equals(wanted);
  }

  /** Whether a run may still publish: its source, recipe and models are the ones wanted now. */
  boolean isStillWanted(Document document) {
    return context
            .ports()
            .sources()
            .current(document.name())
            .filter(document.source()::equals)
            .isPresent()
        && wanted(document).sameWish(document.blueprint());
  }

  /** Ends the run that met a fault, and starts another where that can help. */
  void interrupt(Document document, RepriseException fault) {
    try {
      if (fault instanceof DamageException) {
        restart(document, Run.Purpose.MEND, Verifier.note(Reasons.of(fault)));
      } else if (fault instanceof SourceUnavailableException) {
        close(document, draft -> unavailable(draft, fault));
      } else if (fault instanceof SourceChangedException || !isStillWanted(document)) {
        // What looked like bad input may have been a file that was being overwritten.
        restart(document, Run.Purpose.UPDATE, null);
      } else {
        close(document, draft -> draft.failure = Reasons.of(fault));
      }
    } catch (SourceUnavailableException e) {
      close(document, draft -> unavailable(draft, e));
    } catch (RefusedException e) {
      close(document, draft -> draft.failure = Reasons.of(e));
    }
  }

  /** Starts a run in place of the one that {@code seen} had, unless someone else already did. */
  void restart(Document seen, Run.Purpose purpose, @Nullable String problem) {
    documents.update(
        seen.id(),
        document -> {
          if (!isSameRun(seen, document)) {
            return document;
          }
          Source source =
              context
                  .ports()
                  .sources()
                  .current(document.name())
                  .orElseThrow(
                      () -> new SourceUnavailableException("no such object. Check its key"));
          return document.edit(
              draft -> {
                if (problem != null) {
                  draft.problems = draft.problems.plus(problem);
                }
                if (++draft.restarts <= MAX_RESTARTS) {
                  start(document, draft, source, wanted(document), purpose);
                } else {
                  draft.run = null;
                  draft.failure =
                      purpose == Run.Purpose.MEND
                          ? "stored results keep being damaged. Check the disk, then add it again"
                          : "the source keeps changing. Add it again once it is complete";
                }
              });
        });
  }

  private void close(Document seen, Consumer<Document.Draft> why) {
    documents.update(
        seen.id(),
        document ->
            isSameRun(seen, document)
                ? document.edit(why.andThen(draft -> draft.run = null))
                : document);
  }

  private static boolean isSameRun(Document seen, Document now) {
    return seen.lastToken().equals(now.lastToken()) && (seen.run() == null) == (now.run() == null);
  }

  private static void unavailable(Document.Draft draft, RepriseException why) {
    draft.run = null;
    draft.unavailable = Reasons.of(why);
  }

  private Blueprint wanted(Document document) {
    return context.targets().current(document.blueprint().selection()).blueprint();
  }

  private void start(
      Document document,
      Document.Draft draft,
      Source source,
      Blueprint wanted,
      Run.Purpose purpose) {
    Run run =
        new Run(
            token(document),
            purpose,
            Stage.FETCH_STEP,
            FetchStep.edges(source, context.tuning()),
            null,
            null,
            List.of());
    Publication published = document.published();
    boolean fetched =
        purpose != Run.Purpose.MEND && published != null && published.source().equals(source);
    draft.run = fetched ? run.with(requireNonNull(published).content()) : run;
    draft.source = source;
    draft.blueprint = wanted;
    draft.failure = null;
    draft.unavailable = null;
  }

  /** Later than the last even if clocks disagree, and new even if the row was erased. */
  private String token(Document document) {
    String last = document.lastToken();
    long lastMs = last.isEmpty() ? 0 : Long.parseLong(last.substring(0, last.indexOf('-')));
    return Document.sortable(Math.max(lastMs + 1, context.nowMs()))
        + "-"
        + HexFormat.of().toHexDigits(context.ports().random().nextInt());
  }
}
