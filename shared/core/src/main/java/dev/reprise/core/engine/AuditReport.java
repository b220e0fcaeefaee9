package dev.reprise.core.engine;

import dev.reprise.core.State;
import dev.reprise.core.state.Problems;
import java.util.Map;

/**
 * What one run of the audit did.
 *
 * @param counts of each finding; one that is absent is zero
 * @param queued the documents for which it queued work, each with its state then
 * @param problems the earliest of those behind the count of broken documents
 * @param cycleEnded whether both passes came to their ends, or were at rest
 */
public record AuditReport(
    Map<Finding, Long> counts, Map<String, State> queued, Problems problems, boolean cycleEnded) {
  /** What is counted. */
  public enum Finding {
    /** Documents whose witness was read. */
    VISITED,
    /** Documents whose work had stopped, and was queued again. */
    STALLED,
    /** Runs begun because a recipe, a model or a local file changed, or a body was damaged. */
    REPAIRS,
    /** Differences from the bucket that were made good: lost events, and a backfill. */
    RECONCILED,
    /** Repairs left for a later cycle, as enough are running. */
    DEFERRED,
    /** Documents held back by the daily cap. */
    PAUSED,
    /** Objects deleted. */
    RECLAIMED,
    /** Documents that could not be audited. */
    BROKEN
  }

  public long count(Finding finding) {
    return counts.getOrDefault(finding, 0L);
  }
}
