package dev.reprise.core.engine;

import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The idempotent step that reads a document's rows and starts whatever comes next. Any number of
 * workers may take it at once; one write wins, and the others follow it.
 */
final class Advancer {
  /** Past this, waiting is left to the audit, so that no chain of tasks is endless. */
  private static final int MAX_WAITS = 200;

  private final Context context;
  private final Twins twins;
  private final DailyCap cap;

  Advancer(Context context) {
    this.context = context;
    twins = new Twins(context);
    cap = new DailyCap(context);
  }

  /**
   * The tasks to do next.
   *
   * @param restartIdle whether to give out tasks that should already be in the queue. Doing so
   *     after every lane would multiply the messages
   */
  List<Task> advance(Snapshot snapshot, boolean restartIdle, int waits) {
    Document document = snapshot.document();
    Run run = document.run();
    List<Task> next = new ArrayList<>();
    if (run != null && run.stage() != Stage.PUBLISH) {
      List<LaneId> open = snapshot.openLanes();
      if (open.isEmpty()) {
        if (moveOn(snapshot, run, waits)) {
          // Won or lost, look again: a write that seems lost may have been won and overwritten.
          return List.of(Task.advance(document.id()).behind(run));
        }
      } else if (restartIdle) {
        open.stream()
            .filter(lane -> !context.isHeld(snapshot, lane))
            .forEach(lane -> next.add(Task.work(document.id(), lane).behind(run)));
      }
    }
    if (restartIdle && (document.owed() || (run != null && run.stage() == Stage.PUBLISH))) {
      next.add(Task.publish(document.id()).behind(run));
    }
    return next;
  }

  /** Ends a step whose lanes are all done. False if the run must wait. */
  private boolean moveOn(Snapshot snapshot, Run finished, int waits) {
    Document document = snapshot.document();
    Content content = finished.content();
    if (content == null) {
      fetched(snapshot, finished);
      return true;
    }
    Run run = finished;
    if (run.step() == Stage.FETCH_STEP) {
      Twins.Found found = twins.join(snapshot.row(), content).orElse(null);
      if (found == null) {
        return true;
      }
      if (found.busy() != null) {
        return waitFor(found.busy(), snapshot, waits);
      }
      if (twins.copyEdits(snapshot.row(), content, found.donors())) {
        return true;
      }
      run = run.withTwins(found.donors());
    }
    Target target = context.targets().of(document.blueprint());
    Run planned = run.plan() == null ? new PlanStep(context, snapshot, target, run).next() : run;
    Run next =
        planned.plan() == null
            ? planned
            : nextOutputs(document, target, planned, content, planned.plan());
    long chargedNs = next.stage() == Stage.ENRICH ? cap.mediaToEnrichNs(document, target, next) : 0;
    Optional<List<Catalog.Write>> charge =
        chargedNs > 0 ? cap.charge(chargedNs, run.background()) : Optional.of(List.of());
    if (charge.isEmpty() && document.paused()) {
      return false;
    }
    Document moved =
        document.edit(
            draft -> {
              draft.paused = charge.isEmpty();
              draft.run = draft.paused ? planned : next;
              draft.movedAtMs = context.nowMs();
            });
    context.documents().replace(snapshot.row(), moved, charge.orElse(List.of()));
    return true;
  }

  /** The row names its content before it is listed as a twin, so that reclaiming can unlist it. */
  private void fetched(Snapshot snapshot, Run run) {
    Content content = new FetchStep(context, snapshot).conclude();
    Document moved =
        snapshot
            .document()
            .edit(
                draft -> {
                  draft.run = run.with(content);
                  draft.contents =
                      Stream.concat(draft.contents.stream(), Stream.of(content.id()))
                          .distinct()
                          .toList();
                });
    context.documents().replace(snapshot.row(), moved);
  }

  /** A twin that the daily cap holds back will not move for hours, so its copies pause too. */
  private boolean waitFor(Document twin, Snapshot snapshot, int waits) {
    Document document = snapshot.document();
    if (document.paused() != twin.paused()) {
      context
          .documents()
          .replace(snapshot.row(), document.edit(draft -> draft.paused = twin.paused()));
      return true;
    }
    if (!twin.paused()) {
      putOff(document, new Task.Wait(twin.id(), waits + 1));
    }
    return false;
  }

  /** The twin is nudged in case it has stalled, with no waits left, or chains would multiply. */
  private void putOff(Document document, Task.Wait wait) {
    List<Task> later = new ArrayList<>();
    later.add(
        new Task(wait.twin(), null, null, new Task.Wait(wait.twin(), MAX_WAITS), false)
            .behind(document.run()));
    if (wait.times() <= MAX_WAITS) {
      later.add(new Task(document.id(), null, null, wait, false).behind(document.run()));
    }
    context.ports().queue().send(later, context.tuning().pause());
  }

  /** The run at the next step of outputs that has work, or else ready to publish. */
  private Run nextOutputs(
      Document document, Target target, Run run, Content content, PlanRef plan) {
    int last = target.outputs().stream().mapToInt(Output::step).max().orElseThrow();
    for (int step = Math.max(run.step() + 1, Stage.ENRICH_STEP); step <= last; step++) {
      // A derived output also depends on how its inputs are presented, which no id tells.
      Set<String> whole =
          step == Stage.ENRICH_STEP && run.purpose() != Run.Purpose.MEND
              ? publishedWhole(document, plan)
              : Set.of();
      List<Output> outputs =
          target.outputsAt(step, content).stream()
              .filter(output -> !whole.contains(output.id()))
              .toList();
      if (!outputs.isEmpty()) {
        Duration work =
            outputs.stream()
                .filter(output -> !output.isWhole())
                .map(output -> output.producer().windowWork())
                .reduce(Duration.ZERO, Duration::plus);
        int units = outputs.stream().allMatch(Output::isWhole) ? 1 : plan.windows();
        return run.at(step, context.tuning().edges(0, units, work));
      }
    }
    return run.at(Stage.PUBLISH_STEP, List.of());
  }

  private Set<String> publishedWhole(Document document, PlanRef plan) {
    return context
        .baseline(document)
        .filter(manifest -> manifest.plan().id().equals(plan.id()))
        .stream()
        .flatMap(manifest -> manifest.latest().stream())
        .filter(entry -> entry.coverage().failed() == 0)
        .map(Manifest.Entry::id)
        .collect(Collectors.toSet());
  }
}
