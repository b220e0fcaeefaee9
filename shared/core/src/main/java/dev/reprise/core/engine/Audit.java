package dev.reprise.core.engine;

import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Document;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One bounded run of the standing audit. It takes two passes a little further, each from a durable
 * cursor: round all documents by their witnesses, and along the bucket's listing.
 */
public final class Audit {
  /**
   * The bounds of one run.
   *
   * @param stopByMs when it should have ended
   * @param witnesses the most that each pass reads
   * @param rows the most documents that each pass opens or acts on
   * @param repairs the most that may be running at once, so that the queue stays short
   * @param patience how long a step may go without a worker before it counts as stalled
   * @param afresh whether to begin a new cycle now, wherever the last one stands
   * @param deep whether to check every stored byte too, and set a sweep for every document
   */
  public record Limits(
      long stopByMs,
      int witnesses,
      int rows,
      int repairs,
      Duration patience,
      boolean afresh,
      boolean deep) {
    private static final int REPAIRS = 200;

    /** For a run from a schedule. */
    public static Limits scheduled(long stopByMs) {
      return new Limits(stopByMs, 200_000, 2_000, REPAIRS, Duration.ofMinutes(20), false, false);
    }

    /** For a user who waits for one whole cycle. */
    public Limits wholeCycle(boolean checksBytes) {
      return new Limits(
          Long.MAX_VALUE,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          repairs,
          patience,
          true,
          checksBytes);
    }

    /** For a command that works its own queue, which no upload shares and no task outlives. */
    public static Limits local(boolean checksBytes) {
      return new Limits(0, 0, 0, Integer.MAX_VALUE, Duration.ZERO, true, false)
          .wholeCycle(checksBytes);
    }
  }

  private final Context context;
  private final Limits limits;
  private final AuditState before;
  private final Visitor visitor;

  Audit(Context context, Admission admission, Limits limits) {
    this.context = context;
    this.limits = limits;
    before = AuditState.update(context, state -> state);
    visitor = new Visitor(context, admission, limits, before);
  }

  AuditReport run() {
    long halfWayMs = context.nowMs() + (limits.stopByMs() - context.nowMs()) / 2;
    Bucket bucket = context.ports().sources() instanceof Bucket watched ? watched : null;
    // The bucket goes first: what it finds are uploads, which come before repairs.
    AuditState.Pass listed =
        bucket == null
            ? before.bucket()
            : walk(
                before.bucket(),
                halfWayMs,
                pass -> BucketMerge.pairs(context, bucket, pass.cursor()),
                BucketMerge.Pair::name,
                visitor::compare);
    AuditState.Pass visited =
        walk(
            before.documents(),
            limits.stopByMs(),
            this::documents,
            Catalog.Listing::position,
            visitor::visit);
    AuditState.update(context, state -> state.after(before, visited, listed, visitor.repairs()));
    return visitor.report(visited.beganMs() == 0 && listed.beganMs() == 0);
  }

  /** The boundary was fixed when the cycle began, so no stream of new documents can prolong it. */
  private Stream<Catalog.Listing> documents(AuditState.Pass pass) {
    String boundary = Document.sortable(pass.beganMs() + 1);
    return context
        .documents()
        .listings(Catalog.Order.POSITION, pass.cursor())
        .takeWhile(listing -> listing.position().compareTo(boundary) < 0);
  }

  private <T> AuditState.Pass walk(
      AuditState.Pass from,
      long stopByMs,
      Function<AuditState.Pass, Stream<T>> rest,
      Function<T, String> cursor,
      Consumer<T> visit) {
    if (context.nowMs() < from.restUntilMs() && !limits.afresh()) {
      return from;
    }
    AuditState.Pass pass = (limits.afresh() ? AuditState.Pass.FRESH : from).begun(context.nowMs());
    long mostOpened = visitor.opened() + limits.rows();
    Iterator<T> items = rest.apply(pass).iterator();
    for (int seen = 0; items.hasNext(); seen++) {
      if (seen > 0
          && (seen >= limits.witnesses()
              || visitor.opened() >= mostOpened
              || context.nowMs() >= stopByMs)) {
        return pass;
      }
      T item = items.next();
      long deferred = visitor.deferred();
      visit.accept(item);
      pass = pass.past(cursor.apply(item), visitor.deferred() > deferred);
    }
    return pass.ended(context.nowMs());
  }
}
