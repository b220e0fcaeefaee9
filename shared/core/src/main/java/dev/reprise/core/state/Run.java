package dev.reprise.core.state;

import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to bring a document up to date.
 *
 * @param token never used again; a later run's sorts after it
 * @param background whether new uploads go before it
 * @param edges where each lane of the present step begins, and where the last ends
 * @param twins documents of the same content, whose receipts it may copy
 */
public record Run(
    String token,
    Purpose purpose,
    boolean background,
    int step,
    List<Integer> edges,
    @Nullable Content content,
    @Nullable PlanRef plan,
    List<String> twins) {
  /** Why the run was started. */
  public enum Purpose {
    /** The source, the recipe or a model is new. */
    UPDATE,
    /** Stored bytes were damaged, so nothing is taken on trust. */
    MEND,
    /** Windows that killed their workers are tried once more. */
    LAST_CHANCE
  }

  public Stage stage() {
    return Stage.ofStep(step);
  }

  public List<LaneId> lanes() {
    return IntStream.range(0, edges.size() - 1)
        .mapToObj(lane -> new LaneId(token, step, lane))
        .toList();
  }

  public int units() {
    return edges.isEmpty() ? 0 : edges.get(edges.size() - 1);
  }

  public Run at(int nextStep, List<Integer> nextEdges) {
    return new Run(token, purpose, background, nextStep, nextEdges, content, plan, twins);
  }

  public Run with(Content found) {
    return new Run(token, purpose, background, step, List.of(), found, plan, twins);
  }

  public Run with(PlanRef made) {
    return new Run(token, purpose, background, step, List.of(), content, made, twins);
  }

  public Run withTwins(List<String> found) {
    return new Run(token, purpose, background, step, edges, content, plan, found);
  }
}
