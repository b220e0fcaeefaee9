package dev.reprise.core.state;

import dev.reprise.core.LaneId;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lane's row. It exists from the first claim.
 *
 * @param subject what its receipts are about: the content id or, while fetching, the source's id
 * @param outputs the ids of the outputs that it computes
 * @param cursor the first unit that is not committed
 * @param chain its checkpoints, oldest first. With all of them here, one damaged body costs only
 *     its own pages, and readers fetch only those that they need
 */
public record Lane(
    LaneId id,
    String subject,
    List<String> outputs,
    int cursor,
    int end,
    long epoch,
    @Nullable Lease lease,
    Suspicion suspicion,
    List<Link> chain,
    Tally tally) {
  /** Who works the lane, and until when. */
  public record Lease(String worker, long untilMs) {}

  public boolean isDone() {
    return cursor == end;
  }

  public boolean isHeld(long nowMs, Predicate<String> hasDied) {
    return lease != null && nowMs < lease.untilMs() && !hasDied.test(lease.worker());
  }

  public @Nullable Ref head() {
    return chain.isEmpty() ? null : chain.get(chain.size() - 1).ref();
  }

  /** A lease that was never given back means that its worker was interrupted. */
  public Lane claimed(Lease by, int groupUnits) {
    boolean interrupted = lease != null;
    return new Lane(
        id,
        subject,
        outputs,
        cursor,
        end,
        epoch + 1,
        by,
        interrupted ? suspicion.afterDeath(cursor, groupUnits) : suspicion,
        chain,
        interrupted ? tally.plus(Tally.INTERRUPTION) : tally);
  }

  public Lane marked(@Nullable String output) {
    return new Lane(
        id, subject, outputs, cursor, end, epoch, lease, suspicion.marking(output), chain, tally);
  }

  public Lane released() {
    return new Lane(
        id, subject, outputs, cursor, end, epoch, null, suspicion.marking(null), chain, tally);
  }

  public Lane movedTo(int next, @Nullable Link link, Tally added, @Nullable Lease renewed) {
    return new Lane(
        id,
        subject,
        outputs,
        next,
        end,
        epoch,
        renewed,
        suspicion.afterProgress(),
        Stream.concat(chain.stream(), Stream.ofNullable(link)).toList(),
        tally.plus(added));
  }
}
