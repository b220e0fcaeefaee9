package dev.reprise.core.engine;

import dev.reprise.core.Stage;
import dev.reprise.core.State;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Coverage;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Pin;
import dev.reprise.core.state.Presence;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import dev.reprise.core.state.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that can be said of a document, from one reading of its rows.
 *
 * @param stalled whether it has work that no worker is doing
 * @param paused whether the daily cap is holding it back
 * @param deleted whether its source has left the bucket
 * @param earlierVersion whether readers see the results of an earlier version of the source
 * @param outputs the coverage of the latest publication
 * @param errors the earliest; {@code errorsCut} says that there were more
 */
public record Status(
    String id,
    String name,
    State state,
    boolean degraded,
    boolean stalled,
    boolean paused,
    boolean deleted,
    boolean earlierVersion,
    @Nullable String unavailable,
    long revision,
    List<Long> pinned,
    Timeline.@Nullable Type type,
    long durationNs,
    List<Progress> stages,
    Map<String, Coverage> outputs,
    Tally counts,
    List<String> notes,
    List<String> errors,
    boolean errorsCut) {
  /** One stage; the counts are its units, and are known while it runs. */
  public record Progress(Stage stage, Phase state, int done, int total, List<Share> lanes) {
    static Progress idle(Stage stage, boolean done) {
      return new Progress(stage, done ? Phase.DONE : Phase.WAITING, 0, 0, List.of());
    }
  }

  /** One lane's units. */
  public record Share(int done, int total) {}

  /** Where a stage stands. */
  public enum Phase {
    WAITING,
    RUNNING,
    DONE
  }

  static Status of(Snapshot snapshot, Context context) {
    Document document = snapshot.document();
    Run run = document.run();
    Publication published = document.published();
    Content content = run != null ? run.content() : published == null ? null : published.content();
    Problems errors = Problems.NONE;
    for (String cause :
        Stream.of(document.failure(), document.unavailable()).filter(Objects::nonNull).toList()) {
      errors = errors.plus(cause);
    }
    Map<String, Coverage> outputs = new LinkedHashMap<>();
    Optional<Manifest> manifest = context.baseline(document);
    if (published != null && manifest.isEmpty()) {
      errors = errors.plus("the published document is damaged. Add it again to mend it");
    }
    for (Manifest.Entry entry : manifest.map(Manifest::latest).orElse(List.of())) {
      outputs.put(entry.name(), entry.coverage());
      Problems own = entry.coverage().errors();
      errors =
          errors.plus(
              new Problems(
                  own.lines().stream().map(line -> entry.name() + " " + line).toList(), own.cut()));
    }
    errors = errors.plus(document.problems());
    List<Lane> lanes =
        run == null
            ? List.of()
            : run.lanes().stream()
                .flatMap(id -> snapshot.lane(id).stream())
                .map(Stamped::value)
                .toList();
    return new Status(
        document.id(),
        document.name(),
        document.state() == State.QUEUED && !lanes.isEmpty() ? State.RUNNING : document.state(),
        published != null && published.health() == Publication.Health.DEGRADED,
        lanes.stream().anyMatch(lane -> !lane.isDone())
            && lanes.stream().noneMatch(context::isHeld),
        document.paused(),
        document.presence() != Presence.PRESENT,
        published != null && !published.source().equals(document.source()),
        document.unavailable(),
        document.revision(),
        document.pins().stream().map(Pin::revision).toList(),
        content == null ? null : content.type(),
        content == null ? 0 : content.durationNs(),
        Stream.of(Stage.values()).map(stage -> progress(stage, document, lanes)).toList(),
        outputs,
        snapshot.tally(),
        content == null ? List.of() : content.notes(),
        errors.lines(),
        errors.cut());
  }

  private static Progress progress(Stage stage, Document document, List<Lane> lanes) {
    Run run = document.run();
    if (run == null) {
      return Progress.idle(stage, document.isUpToDate() && document.failure() == null);
    }
    if (stage != run.stage()) {
      return Progress.idle(stage, stage.compareTo(run.stage()) < 0);
    }
    Map<Integer, Integer> cursors =
        lanes.stream().collect(Collectors.toMap(lane -> lane.id().number(), Lane::cursor));
    List<Share> shares = new ArrayList<>();
    for (int lane = 0; lane + 1 < run.edges().size(); lane++) {
      int first = run.edges().get(lane);
      shares.add(
          new Share(cursors.getOrDefault(lane, first) - first, run.edges().get(lane + 1) - first));
    }
    return new Progress(
        stage, Phase.RUNNING, shares.stream().mapToInt(Share::done).sum(), run.units(), shares);
  }
}
