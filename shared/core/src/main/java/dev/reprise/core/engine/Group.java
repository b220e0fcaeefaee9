package dev.reprise.core.engine;

import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The new receipts of the pages that are committed together, and their counts. */
final class Group {
  private final List<Receipt> receipts = new ArrayList<>();
  private final Map<String, Integer> computed = new TreeMap<>();
  private final Map<String, Long> accepted = new TreeMap<>();
  private long attempts;

  void addCopied(Receipt receipt) {
    receipts.add(receipt);
  }

  void addComputed(Step.Job job, Receipt receipt) {
    receipts.add(receipt);
    if (job.kind() != null) {
      attempts += receipt.attempts();
      if (receipt.value() != null) {
        computed.merge(job.name(), 1, Integer::sum);
        accepted.merge(job.kind(), 1L, Long::sum);
      }
    }
  }

  List<Receipt> receipts() {
    return receipts;
  }

  Map<String, Integer> computed() {
    return computed;
  }

  Tally tally() {
    return new Tally(accepted, attempts, 0);
  }
}
