package dev.reprise.core.engine;

import dev.reprise.core.LaneId;
import dev.reprise.core.State;
import dev.reprise.core.engine.AuditReport.Finding;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Sources;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Selection;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Presence;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Witness;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the audit does about one document. A witness can lag, so it only ever says where to look:
 * each action reads the row again.
 */
final class Visitor {
  private final Context context;
  private final Admission admission;
  private final Audit.Limits limits;
  private final AuditState state;
  private final Sources sources;
  private final Set<String> repairs = new LinkedHashSet<>();
  private final Map<String, State> queued = new LinkedHashMap<>();
  private final Map<Finding, Long> counts = new EnumMap<>(Finding.class);

  /** One look at the models serves all documents with the same selection, for this run alone. */
  private final Map<Selection, Supplier<String>> wanted = new HashMap<>();

  private final boolean capIsOpen;
  private Problems problems = Problems.NONE;
  private long opened;

  Visitor(Context context, Admission admission, Audit.Limits limits, AuditState state) {
    this.context = context;
    this.admission = admission;
    this.limits = limits;
    this.state = state;
    sources = context.ports().sources();
    capIsOpen = new DailyCap(context).isOpen(false);
    for (String id : state.repairs()) {
      guarded(
          id,
          () ->
              context
                  .documents()
                  .get(id)
                  .filter(row -> row.value().run() != null)
                  .ifPresent(row -> repairs.add(id)));
    }
  }

  void visit(Catalog.Listing listing) {
    count(Finding.VISITED, 1);
    guarded(listing.name(), () -> visit(listing, Witness.of(listing)));
  }

  private void visit(Catalog.Listing listing, Witness witness) {
    if (witness.paused() && !capIsOpen) {
      count(Finding.PAUSED, 1);
    } else if (limits.deep() || witness.dueAtMs() <= context.nowMs()) {
      opened++;
      context.documents().snapshot(listing.document()).ifPresent(this::tend);
    }
    if (witness.presence() == Presence.HIDDEN) {
      opened++;
      if (context
          .documents()
          .get(listing.document())
          .filter(row -> !sources.exists(row.value().source()))
          .isPresent()) {
        look(listing.name(), Admission.Caller.EVENT, Finding.RECONCILED);
      }
    } else if (witness.state() != State.DISCARDED
        && (hasChanged(listing.name(), witness)
            || !wanted
                .computeIfAbsent(witness.selection(), this::wish)
                .get()
                .equals(witness.wish()))) {
      repair(() -> look(listing.name(), Admission.Caller.AUDIT, Finding.REPAIRS));
    }
  }

  /**
   * A bucket's sources are compared by its listing, which costs a thousandth of asking for each.
   */
  private boolean hasChanged(String name, Witness witness) {
    if (sources instanceof Bucket && !witness.unavailable()) {
      return false;
    }
    try {
      return sources
          .current(name)
          .filter(
              now -> !witness.unavailable() && witness.isOf(now.size(), now.version(), now.tag()))
          .isEmpty();
    } catch (SourceUnavailableException e) {
      return !witness.unavailable();
    }
  }

  private Supplier<String> wish(Selection selection) {
    try {
      String wish = admission.wanted(selection).wish();
      return () -> wish;
    } catch (RefusedException e) {
      return () -> {
        throw e;
      };
    }
  }

  /** Whatever has fallen due in a document's row. */
  private void tend(Snapshot snapshot) {
    Document document = snapshot.document();
    if (document.run() != null ? isStalled(snapshot) : document.owed()) {
      count(document.paused() ? Finding.PAUSED : Finding.STALLED, 1);
      queue(document);
    } else if (document.run() == null && isDue(document.delivery().echoAtMs())) {
      context
          .documents()
          .update(document.id(), now -> now.edit(draft -> draft.delivery = draft.delivery.owing()));
      queue(document);
    }
    if (document.run() == null && document.isWanted()) {
      mend(snapshot);
    }
    Reclaimer reclaimer = new Reclaimer(context);
    boolean changes = isDue(document.eraseAtMs()) || (limits.deep() && document.sweep() == null);
    if (changes) {
      context
          .documents()
          .update(
              document.id(),
              now ->
                  now.edit(
                      draft -> {
                        if (isDue(now.eraseAtMs())) {
                          reclaimer.erase(now, draft);
                        } else if (limits.deep()) {
                          draft.sweepAt(context.afterGraceMs());
                        }
                      }));
    }
    count(
        Finding.RECLAIMED,
        (changes ? context.documents().snapshot(document.id()) : Optional.of(snapshot))
            .map(reclaimer::sweep)
            .orElse(0));
  }

  private boolean isStalled(Snapshot snapshot) {
    List<LaneId> open = snapshot.openLanes();
    return (snapshot.document().paused()
            || context.nowMs() - snapshot.document().movedAtMs() >= limits.patience().toMillis())
        && (open.isEmpty() || !open.stream().allMatch(lane -> context.isHeld(snapshot, lane)));
  }

  private void mend(Snapshot snapshot) {
    Document document = snapshot.document();
    Optional<String> damage =
        limits.deep()
            ? new Verifier(context).damage(snapshot).stream().findFirst()
            : Optional.empty();
    if (damage.isPresent() || isDue(document.lastChanceAtMs())) {
      repair(
          () -> {
            admission.restart(
                document,
                damage.isPresent() ? Run.Purpose.MEND : Run.Purpose.LAST_CHANCE,
                damage.map(Verifier::note).orElse(null));
            context
                .documents()
                .get(document.id())
                .ifPresent(row -> follow(row.value(), Finding.REPAIRS));
          });
    }
  }

  /** A name in the bucket, in the catalog, or in both. */
  void compare(BucketMerge.Pair pair) {
    guarded(
        pair.name(),
        () ->
            compare(
                pair.name(),
                pair.entry(),
                pair.listing() == null ? null : Witness.of(pair.listing())));
  }

  private void compare(String name, Bucket.@Nullable Entry entry, @Nullable Witness witness) {
    if (entry == null) {
      if (witness != null && witness.presence() == Presence.PRESENT) {
        look(name, Admission.Caller.EVENT, Finding.RECONCILED);
      }
    } else if (witness == null && entry.modifiedMs() < state.beganMs()) {
      if (entry.modifiedMs() >= state.sinceMs()) {
        repair(() -> look(name, Admission.Caller.AUDIT, Finding.RECONCILED));
      }
    } else if (witness == null || !witness.isOf(entry.size(), entry.version(), entry.tag())) {
      look(name, Admission.Caller.EVENT, Finding.RECONCILED);
    }
  }

  private void repair(Runnable begin) {
    if (repairs.size() < limits.repairs()) {
      begin.run();
    } else {
      count(Finding.DEFERRED, 1);
    }
  }

  private void look(String name, Admission.Caller caller, Finding finding) {
    opened++;
    admission.look(name, caller).ifPresent(document -> follow(document, finding));
  }

  private void follow(Document document, Finding finding) {
    Run run = document.run();
    if (run != null && run.background()) {
      repairs.add(document.id());
    }
    if (run != null || document.owed()) {
      count(finding, 1);
      queue(document);
    }
  }

  private void queue(Document document) {
    queued.put(document.id(), document.state());
    context
        .ports()
        .queue()
        .send(List.of(Task.advance(document.id()).behind(document.run())), Duration.ZERO);
  }

  /** One document that cannot be read, for whatever reason, must not hold up the cycle. */
  private void guarded(String name, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      count(Finding.BROKEN, 1);
      problems = problems.plus(name + ": " + Reasons.of(e));
    }
  }

  private boolean isDue(long atMs) {
    return atMs != 0 && atMs <= context.nowMs();
  }

  private void count(Finding finding, long more) {
    counts.merge(finding, more, Long::sum);
  }

  long opened() {
    return opened;
  }

  long deferred() {
    return counts.getOrDefault(Finding.DEFERRED, 0L);
  }

  List<String> repairs() {
    return List.copyOf(repairs);
  }

  AuditReport report(boolean cycleEnded) {
    return new AuditReport(counts, queued, problems, cycleEnded);
  }
}
