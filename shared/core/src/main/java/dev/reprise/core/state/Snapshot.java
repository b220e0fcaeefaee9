package dev.reprise.core.state;

import dev.reprise.core.LaneId;
import java.util.List;
import java.util.Optional;

/** A document's row and its lanes' rows, as they were read together. */
public record Snapshot(Stamped<Document> row, List<Stamped<Lane>> laneRows) {
  public Document document() {
    return row.value();
  }

  public Optional<Stamped<Lane>> lane(LaneId id) {
    return laneRows.stream().filter(lane -> lane.value().id().equals(id)).findFirst();
  }

  /** The lanes of the present step that are not done. */
  public List<LaneId> openLanes() {
    Run run = document().run();
    return run == null
        ? List.of()
        : run.lanes().stream()
            .filter(id -> lane(id).filter(lane -> lane.value().isDone()).isEmpty())
            .toList();
  }

  /** Whether the document has, or is making, receipts for some content. */
  public boolean holds(String contentId) {
    Document document = document();
    Run run = document.run();
    return (run != null && (run.content() == null || run.content().id().equals(contentId)))
        || (document.published() != null && document.published().content().id().equals(contentId))
        || keptLanes().stream().anyMatch(lane -> lane.subject().equals(contentId));
  }

  /** The lanes of every run since the last publication. Their checkpoints can be reused. */
  public List<Lane> keptLanes() {
    return laneRows.stream().map(Stamped::value).filter(this::isKept).toList();
  }

  public boolean isKept(Lane lane) {
    return lane.id().run().compareTo(document().keptAfter()) > 0;
  }

  public Tally tally() {
    return keptLanes().stream().map(Lane::tally).reduce(document().tally(), Tally::plus);
  }
}
