package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import dev.reprise.core.output.Medium;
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
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The idempotent step that reads a document's rows and starts whatever comes next. Any number of
 * workers may take it at once; one write wins, and the others follow it.
 */
final class Advancer {
  private static final Duration WINDOW_WORK = Duration.ofSeconds(1);
  private static final Duration DERIVED_WINDOW_WORK = Duration.ofMillis(30);

  /** Past this, waiting is left to whoever nudges the document, so no chain of tasks is endless. */
  private static final int MAX_WAITS = 200;

  private final Context context;
  private final Twins twins;

  Advancer(Context context) {
    this.context = context;
    twins = new Twins(context);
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
    if (run == null || run.stage() == Stage.PUBLISH) {
      return restartIdle && (run != null || document.owed())
          ? List.of(Task.publish(document.id()))
          : List.of();
    }
    List<LaneId> open =
        run.lanes().stream()
            .filter(id -> snapshot.lane(id).filter(lane -> lane.value().isDone()).isEmpty())
            .toList();
    if (!open.isEmpty()) {
      return restartIdle ? idle(snapshot, open) : List.of();
    }
    Run fetched =
        run.content() == null ? run.with(new FetchStep(context, snapshot).conclude()) : run;
    Twins.Found found =
        run.step() == Stage.FETCH_STEP
            ? twins.join(document, requireNonNull(fetched.content()))
            : new Twins.Found(run.twins(), null);
    if (found.busy() != null && fetched.equals(run)) {
      putOff(document.id(), new Task.Wait(found.busy(), waits + 1));
      return List.of();
    }
    Run next = found.busy() != null ? fetched : next(snapshot, fetched.withTwins(found.donors()));
    context.documents().replace(snapshot.row(), document.edit(draft -> draft.run = next));
    // Won or lost, look again: a write that seems lost may have been won and then overwritten.
    return List.of(Task.advance(document.id()));
  }

  private List<Task> idle(Snapshot snapshot, List<LaneId> open) {
    String id = snapshot.document().id();
    Stream<Task> lanes =
        open.stream()
            .filter(
                lane -> snapshot.lane(lane).filter(row -> context.isHeld(row.value())).isEmpty())
            .map(lane -> Task.work(id, lane));
    return Stream.concat(
            lanes, snapshot.document().owed() ? Stream.of(Task.publish(id)) : Stream.empty())
        .toList();
  }

  /** The twin is nudged too, in case it has stalled. */
  private void putOff(String id, Task.Wait wait) {
    if (wait.times() <= MAX_WAITS) {
      context
          .ports()
          .queue()
          .send(
              List.of(Task.advance(wait.twin()), new Task(id, null, null, wait)),
              context.tuning().pause());
    }
  }

  /** The run at its next step that has work. */
  private Run next(Snapshot snapshot, Run finished) {
    Document document = snapshot.document();
    Target target = context.targets().of(document.blueprint());
    Content content = requireNonNull(finished.content());
    Run run = finished;
    if (run.plan() == null) {
      run = new PlanStep(context, snapshot, target, run).next();
      if (run.plan() == null) {
        return run;
      }
    }
    return nextOutputs(document, target, run, content, requireNonNull(run.plan()));
  }

  private Run nextOutputs(
      Document document, Target target, Run run, Content content, PlanRef plan) {
    Set<String> whole =
        run.purpose() == Run.Purpose.UPDATE ? publishedWhole(document, plan) : Set.of();
    int last = target.outputs().stream().mapToInt(Output::step).max().orElseThrow();
    for (int step = Math.max(run.step() + 1, Stage.ENRICH_STEP); step <= last; step++) {
      if (!target.outputsAt(step, content).stream().allMatch(output -> isWhole(output, whole))) {
        Duration work =
            step == Stage.ENRICH_STEP && !content.has(Medium.TEXT)
                ? WINDOW_WORK
                : DERIVED_WINDOW_WORK;
        return run.at(step, context.tuning().edges(0, plan.windows(), work));
      }
    }
    return run.at(Stage.PUBLISH_STEP, List.of());
  }

  /** A derived output also depends on how its inputs are presented, which no id tells. */
  private static boolean isWhole(Output output, Set<String> whole) {
    return output.inputs().isEmpty() && whole.contains(output.id());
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
