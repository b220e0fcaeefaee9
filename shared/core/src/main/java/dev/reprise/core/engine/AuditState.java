package dev.reprise.core.engine;

import dev.reprise.core.port.Catalog;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The audit's row.
 *
 * @param sinceMs objects that are older wait for a backfill
 * @param beganMs when the library was first audited
 * @param documents the pass over the audit index
 * @param bucket the pass that compares the bucket with the catalog
 * @param repairs documents whose repair it began, and which may still be running
 */
record AuditState(long sinceMs, long beganMs, Pass documents, Pass bucket, List<String> repairs) {
  private static final Catalog.Key KEY = new Catalog.Key("library", "audit");

  /**
   * How far a cycle is.
   *
   * @param beganMs when it began, or zero between cycles. Later documents wait for the next
   * @param unfinished whether it has left work for the next, which then begins without a rest
   */
  record Pass(
      long beganMs, @Nullable String cursor, long visited, boolean unfinished, long restUntilMs) {
    static final Pass FRESH = new Pass(0, null, 0, false, 0);

    /** With this rest for each, a settled library costs the same each day whatever its size. */
    private static final long REST_MS_A_DOCUMENT = 100;

    Pass begun(long nowMs) {
      return beganMs != 0 ? this : new Pass(nowMs, null, 0, false, 0);
    }

    Pass past(String next, boolean leftWork) {
      return new Pass(beganMs, next, visited + 1, unfinished || leftWork, 0);
    }

    Pass ended(long nowMs) {
      return new Pass(0, null, 0, false, unfinished ? 0 : nowMs + visited * REST_MS_A_DOCUMENT);
    }

    Pass awake() {
      return new Pass(beganMs, cursor, visited, beganMs != 0, 0);
    }
  }

  static AuditState update(Context context, UnaryOperator<AuditState> change) {
    long nowMs = context.nowMs();
    return context
        .rows()
        .update(
            KEY,
            AuditState.class,
            stored ->
                change.apply(
                    stored.orElse(
                        new AuditState(nowMs, nowMs, Pass.FRESH, Pass.FRESH, List.of()))));
  }

  AuditState awake() {
    return new AuditState(sinceMs, beganMs, documents.awake(), bucket.awake(), repairs);
  }

  AuditState backfilling() {
    return new AuditState(0, beganMs, documents, bucket, repairs);
  }

  /** Takes in one run's progress, without losing a wake-up that came while it ran. */
  AuditState after(AuditState seen, Pass documentsNow, Pass bucketNow, List<String> repairsNow) {
    return new AuditState(
        sinceMs,
        beganMs,
        documents.equals(seen.documents) ? documentsNow : documentsNow.awake(),
        bucket.equals(seen.bucket) ? bucketNow : bucketNow.awake(),
        repairsNow);
  }
}
