package dev.reprise.core.engine;

import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import dev.reprise.core.output.Turns;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import dev.reprise.core.state.Suspicion;
import dev.reprise.core.state.Tally;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Claims a lane, and commits groups of pages until the lane ends or time runs short. */
final class LaneWorker {
  private static final int MAX_GROUP_PAGES = 8;
  private static final long GROUP_MS = 1000;

  enum End {
    /** The lane is done, or is not this worker's to do. */
    NOTHING_LEFT,
    OUT_OF_TIME
  }

  private final Context context;

  /** A suspect unit runs alone in its process, so that no other is blamed for a death. */
  private final ReadWriteLock solitude = new ReentrantReadWriteLock(true);

  /** Or a suspect unit could hold the only place while it waits for one who needs that. */
  private final class Unlocking implements Turns {
    private final Turns turns;

    Unlocking(Turns turns) {
      this.turns = turns;
    }

    @Override
    public boolean hasBacklog(int tasksForEach) {
      return turns.hasBacklog(tasksForEach);
    }

    @Override
    public void stepAside(Runnable meanwhile) {
      solitude.readLock().unlock();
      try {
        turns.stepAside(meanwhile);
      } finally {
        solitude.readLock().lock();
      }
    }
  }

  LaneWorker(Context context) {
    this.context = context;
  }

  End work(Snapshot snapshot, LaneId id, Shift shift) {
    Document document = snapshot.document();
    Run run = document.run();
    if (run == null
        || !run.lanes().contains(id)
        || snapshot
            .lane(id)
            .map(Stamped::value)
            .filter(lane -> lane.isDone() || context.isHeld(lane))
            .isPresent()) {
      return End.NOTHING_LEFT;
    }
    Step step = step(snapshot, run);
    try (SourceMedia media = new SourceMedia(context, document)) {
      List<Step.Job> jobs = step.jobs(media);
      int pageSize = jobs.stream().mapToInt(job -> job.producer().pageSize()).max().orElse(1);
      Lane unclaimed =
          new Lane(
              id,
              step.subject(),
              jobs.stream().map(Step.Job::id).toList(),
              run.edges().get(id.number()),
              run.edges().get(id.number() + 1),
              0,
              null,
              run.purpose() == Run.Purpose.LAST_CHANCE ? Suspicion.TOTAL : Suspicion.NONE,
              List.of(),
              Tally.ZERO);
      Claim claim =
          Claim.take(
              context, snapshot, unclaimed, shift, pageSize * likelyGroupPages(jobs, pageSize));
      try {
        End end =
            groups(
                document,
                claim,
                new Pages(context, document, step, jobs, media),
                media,
                pageSize,
                shift);
        noteDamage(document, step.holdings().damage());
        return end;
      } catch (Claim.FencedException e) {
        throw e;
      } catch (RuntimeException e) {
        claim.abandon(e);
        throw e;
      }
    } catch (Claim.FencedException e) {
      return End.NOTHING_LEFT;
    }
  }

  private Step step(Snapshot snapshot, Run run) {
    if (run.stage() == Stage.FETCH) {
      return new FetchStep(context, snapshot);
    }
    Target target = context.targets().of(snapshot.document().blueprint());
    return run.stage() == Stage.PLAN
        ? new PlanStep(context, snapshot, target, run)
        : new OutputStep(context, snapshot, target);
  }

  private End groups(
      Document document, Claim claim, Pages pages, SourceMedia media, int pageSize, Shift shift) {
    int cursor = claim.lane().cursor();
    int end = claim.lane().end();
    long slowestPageMs = 0;
    boolean outOfTime = false;
    while (cursor < end && !outOfTime) {
      Group group = new Group();
      boolean careful = claim.lane().suspicion().isCareful(cursor);
      long groupStartMs = context.nowMs();
      boolean full = false;
      for (int page = 1; !full; page++) {
        long pageStartMs = context.nowMs();
        int pageEnd = cursor + (careful ? 1 : evenPage(end - cursor, pageSize));
        Lock lock = careful ? solitude.writeLock() : solitude.readLock();
        lock.lock();
        try {
          media.beginPage(
              context.ports().queue().turns().filter(unused -> !careful).map(Unlocking::new));
          pages.compute(cursor, pageEnd, group, careful ? claim : null);
        } finally {
          lock.unlock();
        }
        cursor = pageEnd;
        long nowMs = context.nowMs();
        slowestPageMs = Math.max(slowestPageMs, nowMs - pageStartMs);
        outOfTime = nowMs + slowestPageMs * 3 / 2 >= shift.stopByMs();
        full =
            careful
                || outOfTime
                || cursor == end
                || page == MAX_GROUP_PAGES
                || nowMs - groupStartMs >= GROUP_MS;
      }
      media.checkUnchanged();
      claim.commit(cursor, group.receipts(), group.tally(), outOfTime || cursor == end);
      context
          .ports()
          .observer()
          .committed(document.id(), Stage.ofStep(claim.lane().id().step()), group.computed());
    }
    return cursor < end ? End.OUT_OF_TIME : End.NOTHING_LEFT;
  }

  /** How far past its cursor a worker may have been when it died. */
  private static int likelyGroupPages(List<Step.Job> jobs, int pageSize) {
    long pageMs =
        pageSize * jobs.stream().mapToLong(job -> job.producer().windowWork().toMillis()).sum();
    return Math.min(MAX_GROUP_PAGES, Step.slices(GROUP_MS, Math.max(1, pageMs)));
  }

  /** Thirteen units go as 4, 3, 3, 3 rather than 4, 4, 4, 1: a batch of one is dear. */
  private static int evenPage(int remaining, int pageSize) {
    return Step.slices(remaining, Step.slices(remaining, pageSize));
  }

  private void noteDamage(Document document, Set<String> damage) {
    if (!damage.isEmpty()) {
      context
          .documents()
          .update(
              document.id(),
              now ->
                  now.wants(document.lastToken())
                      ? now.edit(
                          draft ->
                              damage.forEach(
                                  line ->
                                      draft.problems = draft.problems.plus(Verifier.note(line))))
                      : now);
    }
  }
}
