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
