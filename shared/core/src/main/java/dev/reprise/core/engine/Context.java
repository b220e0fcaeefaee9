package dev.reprise.core.engine;

import dev.reprise.core.LaneId;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Ports;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Targets;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.EditRows;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What all parts of one engine share. */
record Context(
    Ports ports,
    Tuning tuning,
    Rows rows,
    Documents documents,
    EditRows edits,
    Bodies bodies,
    Targets targets) {
  static Context of(Ports ports, Toolbox toolbox, Tuning tuning) {
    Rows rows = new Rows(ports.catalog(), ports.random());
    return new Context(
        ports,
        tuning,
        rows,
        new Documents(ports.catalog(), rows),
        new EditRows(ports.catalog(), rows),
        new Bodies(ports.store()),
        new Targets(rows, toolbox));
  }

  long nowMs() {
    return ports.clock().millis();
  }

  long afterGraceMs() {
    return nowMs() + tuning.grace().toMillis();
  }

  void nudge(String document) {
    ports.queue().send(List.of(Task.advance(document)), Duration.ZERO);
  }

  boolean isHeld(Snapshot snapshot, LaneId id) {
    return snapshot.lane(id).filter(lane -> isHeld(lane.value())).isPresent();
  }

  boolean isHeld(Lane lane) {
    return lane.isHeld(nowMs(), ports.hasDied());
  }

  /** The published manifest, unless there is none or it is damaged. */
  Optional<Manifest> baseline(Document document) {
    return Optional.ofNullable(document.published())
        .flatMap(published -> bodies.readIfIntact(published.manifest(), Manifest.class));
  }
}
