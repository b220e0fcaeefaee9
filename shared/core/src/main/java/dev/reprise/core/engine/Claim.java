package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.state.Checkpoint;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import dev.reprise.core.state.Tally;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One worker's hold on one lane. Every write to the lane is conditioned on the stamp of the last,
 * which stands for both head and epoch, and on the document still wanting this run.
 */
final class Claim {
  /** The lane, or its run, now belongs to someone else. The worker stops quietly. */
  static final class FencedException extends RuntimeException {}

  private final Context context;
  private final Shift shift;
  private Stamped<Document> document;
  private @Nullable Stamped<Lane> row;

  private Claim(
      Context context, Shift shift, Stamped<Document> document, @Nullable Stamped<Lane> row) {
    this.context = context;
    this.shift = shift;
    this.document = document;
    this.row = row;
  }

  /** Claims a lane that the snapshot shows free; {@code unclaimed} is its row if it has none. */
  static Claim take(
      Context context, Snapshot snapshot, Lane unclaimed, Shift shift, int groupUnits) {
    Optional<Stamped<Lane>> known = snapshot.lane(unclaimed.id());
    Claim claim = new Claim(context, shift, snapshot.row(), known.orElse(null));
    claim.write(known.map(Stamped::value).orElse(unclaimed).claimed(claim.lease(), groupUnits));
    return claim;
  }

  Lane lane() {
    return requireNonNull(row).value();
  }

  /** Writes the checkpoint ahead, then moves the head and the cursor together. */
  void commit(int cursor, List<Receipt> receipts, Tally added, boolean release) {
    Lane lane = lane();
    Link link = null;
    if (!receipts.isEmpty()) {
      PlanRef plan = requireNonNull(document.value().run()).plan();
      Checkpoint checkpoint =
          new Checkpoint(
              lane.id(),
              document.value().source().id(),
              plan == null ? null : plan.id(),
              lane.outputs(),
              lane.cursor(),
              cursor,
              lane.head(),
              receipts);
      link =
          Link.to(
              context
                  .bodies()
                  .write(document.value().id(), lane.id().path() + "-checkpoint", checkpoint),
              receipts);
    }
    write(lane.movedTo(cursor, link, added, release ? null : lease()));
  }

  void mark(@Nullable String output) {
    write(lane().marked(output));
  }

  /**
   * Gives the lane back after a fault, so that the next worker neither waits nor counts a death.
   */
  void abandon(RuntimeException fault) {
    try {
      write(lane().released());
    } catch (FencedException | OutageException e) {
      fault.addSuppressed(e);
    }
  }

  private void write(Lane next) {
    String id = document.value().id();
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Optional<Stamped<Lane>> written = context.documents().replaceLane(document, row, next);
      if (written.isPresent()) {
        row = written.get();
        return;
      }
      document =
          context
              .documents()
              .get(id)
              .filter(now -> now.value().wants(next.id().run()))
              .orElseThrow(FencedException::new);
      if (!context
          .documents()
          .lane(id, next.id())
          .map(Stamped::stamp)
          .equals(Optional.ofNullable(row).map(Stamped::stamp))) {
        throw new FencedException();
      }
    }
    throw Rows.tooBusy();
  }

  private Lane.Lease lease() {
    return new Lane.Lease(
        shift.worker(),
        Math.min(shift.endMs(), context.nowMs() + context.tuning().lease().toMillis()));
  }
}
