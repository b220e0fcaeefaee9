package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Stage;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.Sources;
import dev.reprise.core.recipe.Blueprint;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.recipe.Selection;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Presence;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Stamped;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts and closes runs. Each decision reads the row, then the source's current version, and
 * writes on condition that the row has not changed, even if it found nothing new. So the latest
 * look at the source always wins, in whatever order events come.
 */
final class Admission {
  private static final int MAX_RESTARTS = 5;

  /** Who asks for a look at a source. */
  enum Caller {
    /** An event, or the audit in place of one that was lost. */
    EVENT,
    /** The audit, about a repair or a backfill. */
    AUDIT
  }

  private final Context context;
  private final Documents documents;
  private final Sources sources;

  Admission(Context context) {
    this.context = context;
    documents = context.documents();
    sources = context.ports().sources();
  }

  /** Brings a name's row in line with its source. Empty if there is neither. */
  Optional<Document> look(String name, Caller caller) {
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Stamped<Document> before = documents.get(Document.idOf(name)).orElse(null);
      Document after = decide(name, before == null ? null : before.value(), caller);
      if (after == null || documents.replace(before, after)) {
        return Optional.ofNullable(after);
      }
    }
    throw Rows.tooBusy();
  }

  private @Nullable Document decide(String name, @Nullable Document before, Caller caller) {
    Source source;
    try {
      source = sources.current(name).orElse(null);
    } catch (SourceUnavailableException e) {
      Document known = before != null ? before : admitted(new Source(name, 0, "", ""));
      return known.edit(draft -> withoutSource(known, draft, e, caller));
    }
    if (source == null) {
      // No tombstone is needed against a slower look: a run looks again before it publishes.
      return before == null ? null : before.edit(this::absent);
    }
    Document known = before != null ? before : admitted(source);
    return known.edit(
        draft ->
            follow(known, draft, source, before == null || !known.source().equals(source), caller));
  }

  /** Derived outputs need no source, so a repair is tried even on an unplugged drive's document. */
  private void withoutSource(
      Document known, Document.Draft draft, SourceUnavailableException why, Caller caller) {
    draft.run = null;
    if (caller == Caller.AUDIT && known.visible() != null) {
      Blueprint wanted = wanted(known.blueprint().selection());
      if (!known.blueprint().sameWish(wanted)) {
        start(known, draft, known.visible().source(), wanted, Run.Purpose.UPDATE, true);
      }
    }
    draft.unavailable = Reasons.of(why);
  }

  private Document admitted(Source source) {
    return Document.admitted(
        source,
        Blueprint.unbound(context.targets().select(null, Request.DEFAULT)),
        context.nowMs());
  }

  private void follow(
      Document known, Document.Draft draft, Source source, boolean isNew, Caller caller) {
    present(draft);
    boolean uploaded = isNew && sources instanceof Bucket;
    draft.discarded &= !uploaded;
    if (draft.discarded) {
      return;
    }
    Selection selection = known.blueprint().selection();
    Blueprint wanted = Blueprint.unbound(selection);
    try {
      wanted = wanted(selection);
      if (uploaded) {
        wanted =
            wanted(
                context
                    .targets()
                    .selectForUpload(known.lastToken().isEmpty() ? null : selection, source));
      }
    } catch (RefusedException e) {
      if (isNew) {
        draft.run = null;
        draft.source = source;
        draft.blueprint = wanted;
        draft.failure = Reasons.of(e);
      }
      return;
    }
    boolean unfinished = known.run() == null && known.failure() == null && !known.isUpToDate();
    if (isNew || !known.blueprint().sameWish(wanted)) {
      draft.restarts = 0;
      draft.problems = Problems.NONE;
    } else if (!unfinished) {
      return;
    } else if (caller == Caller.AUDIT && ++draft.restarts > MAX_RESTARTS) {
      draft.failure = requireNonNullElse(known.unavailable(), "it could not be finished. Retry it");
      return;
    }
    start(known, draft, source, wanted, Run.Purpose.UPDATE, caller == Caller.AUDIT);
  }

  static void present(Document.Draft draft) {
    draft.presence = Presence.PRESENT;
    draft.eraseAtMs = 0;
    draft.unavailable = null;
  }

  /** The grace period lets a rename, which is a copy and a deletion, find its twin. */
  private void absent(Document.Draft draft) {
    draft.run = null;
    draft.unavailable = null;
    if (draft.presence != Presence.GONE) {
      draft.presence = sources.exists(draft.source) ? Presence.HIDDEN : Presence.GONE;
      draft.eraseAtMs = draft.presence == Presence.GONE ? context.afterGraceMs() : 0;
    }
  }

  static void unavailable(Document.Draft draft, RepriseException why) {
    draft.run = null;
    draft.unavailable = Reasons.of(why);
  }

  /** Whether a run may still publish: its source, recipe and models are the ones wanted now. */
  boolean isStillWanted(Document document) {
    try {
      if (!sources.current(document.name()).equals(Optional.of(document.source()))) {
        return false;
      }
    } catch (SourceUnavailableException e) {
      // No other version is known of, and all that was read from this one was checked.
    }
    return wanted(document.blueprint().selection()).sameWish(document.blueprint());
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
        close(document, draft -> fail(document, draft, fault));
      }
    } catch (SourceUnavailableException e) {
      close(document, draft -> unavailable(draft, e));
    } catch (RefusedException e) {
      close(document, draft -> fail(document, draft, e));
    }
  }

  private void fail(Document document, Document.Draft draft, RepriseException why) {
    draft.failure = Reasons.of(why);
    if (why instanceof BadInputException) {
      // The source is of no use, so nor are the checkpoints, which would pile up with each upload.
      draft.keptAfter = document.lastToken();
      if (draft.published != null && !new Verifier(context).damage(draft.published).isEmpty()) {
        // Nothing can rebuild the results of a version that has been replaced.
        draft.published = null;
      }
      draft.sweepAt(context.afterGraceMs());
    }
  }

  /** Starts a run in place of the one that {@code seen} had, unless someone else already did. */
  void restart(Document seen, Run.Purpose purpose, @Nullable String problem) {
    documents.update(
        seen.id(),
        now ->
            isSameRun(seen, now) && now.isWanted()
                ? now.edit(draft -> restart(now, draft, purpose, problem))
                : now);
  }

  private void restart(
      Document document, Document.Draft draft, Run.Purpose purpose, @Nullable String problem) {
    if (problem != null) {
      draft.problems = draft.problems.plus(problem);
    }
    Source source = sources.current(document.name()).orElse(null);
    boolean background = document.run() == null || document.run().background();
    if (source == null) {
      absent(draft);
    } else if (sources instanceof Bucket && !source.equals(document.source())) {
      follow(document, draft, source, true, Caller.EVENT);
    } else if (++draft.restarts <= MAX_RESTARTS) {
      start(document, draft, source, wanted(document.blueprint().selection()), purpose, background);
    } else {
      draft.run = null;
      draft.failure =
          purpose == Run.Purpose.MEND
              ? "stored results keep being damaged. Check the disk, then retry it"
              : "the source or its recipe keeps changing. Add it again once that has settled";
    }
  }

  private void close(Document seen, Consumer<Document.Draft> why) {
    documents.update(
        seen.id(),
        now -> isSameRun(seen, now) ? now.edit(why.andThen(draft -> draft.run = null)) : now);
  }

  private static boolean isSameRun(Document seen, Document now) {
    return seen.lastToken().equals(now.lastToken()) && (seen.run() == null) == (now.run() == null);
  }

  Blueprint wanted(Selection selection) {
    return context.targets().current(selection).blueprint();
  }

  void start(
      Document document,
      Document.Draft draft,
      Source source,
      Blueprint wanted,
      Run.Purpose purpose,
      boolean background) {
    Run run =
        new Run(
            token(document),
            purpose,
            background,
            Stage.FETCH_STEP,
            FetchStep.edges(source, context.tuning()),
            null,
            null,
            List.of());
    Publication published = document.published();
    boolean fetched =
        purpose != Run.Purpose.MEND
            && published != null
            && published.source().equals(source)
            && Objects.equals(
                published.blueprint().selection().audioTrack(), wanted.selection().audioTrack());
    draft.run = fetched ? run.with(requireNonNull(published).content()) : run;
    draft.movedAtMs = context.nowMs();
    draft.paused = false;
    draft.source = source;
    draft.blueprint = wanted;
    draft.failure = null;
    draft.unavailable = null;
    draft.lastChanceAtMs = 0;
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
