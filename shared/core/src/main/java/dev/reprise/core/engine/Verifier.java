package dev.reprise.core.engine;

import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Checkpoint;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks every stored body that a document's rows reach. It changes nothing. */
final class Verifier {
  private final Bodies bodies;

  Verifier(Context context) {

    bodies = context.bodies();
  }

  /** A line for each body that is missing or altered. */
  List<String> damage(Snapshot snapshot) {
    Set<String> damage = new LinkedHashSet<>();
    Document document = snapshot.document();
    for (Lane lane : snapshot.keptLanes()) {
      for (int place = 0; place < lane.chain().size(); place++) {
        try {
          checkpoint(bodies, lane, place);
        } catch (DamageException e) {
          damage.add(Reasons.of(e));
        }
      }
    }
    List<Ref> refs = new ArrayList<>();
    Run run = document.run();
    if (run != null) {
      Optional.ofNullable(run.content()).map(Content::refs).ifPresent(refs::addAll);
      Optional.ofNullable(run.plan()).map(PlanRef::ref).ifPresent(refs::add);
    }
    if (document.published() != null) {
      damage.addAll(damage(document.published()));
    }
    refs.stream().distinct().forEach(ref -> bodies.damage(ref).ifPresent(damage::add));
    return List.copyOf(damage);
  }

  List<String> damage(Publication published) {
    return damageBelow(published.manifest()).toList();
  }

  /** The same for its pinned revisions, which no run can rebuild. */
  List<String> damageToPins(Document document) {
    return document.pins().stream()
        .flatMap(
            pin ->
                damageBelow(pin.manifest())
                    .map(
                        line ->
                            line
                                + " (in pinned revision "
                                + pin.revision()
                                + ", which cannot be rebuilt)"))
        .toList();
  }

  private Stream<String> damageBelow(Ref manifest) {
    return bodies
        .readIfIntact(manifest, Manifest.class)
        .map(Manifest::refs)
        .orElse(List.of(manifest))
        .stream()
        .flatMap(ref -> bodies.damage(ref).stream());
  }

  /**
   * Reads one link of a lane's chain.
   *
   * @throws DamageException unless it has its digest, belongs to the lane, and follows its parent
   */
  static Checkpoint checkpoint(Bodies bodies, Lane lane, int place) {
    Ref ref = lane.chain().get(place).ref();
    Checkpoint checkpoint = bodies.read(ref, Checkpoint.class);
    Ref parent = place == 0 ? null : lane.chain().get(place - 1).ref();
    if (!checkpoint.lane().equals(lane.id())
        || !checkpoint.outputs().equals(lane.outputs())
        || !Objects.equals(checkpoint.parent(), parent)) {
      throw new DamageException(ref.key() + " is out of place in its chain");
    }
    return checkpoint;
  }

  /** How damage stands in the status. */
  static String note(String damage) {
    return damage + "; what it held is computed again";
  }
}
