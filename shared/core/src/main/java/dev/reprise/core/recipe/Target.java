package dev.reprise.core.recipe;

import dev.reprise.core.Digests;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.plan.Planner;
import dev.reprise.core.plan.WindowPolicy;
import dev.reprise.core.state.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked recipe, bound to model generations.
 *
 * @param outputs each after those that it reads
 * @param boundaryModel the model of the output that sets the windows' length
 */
public record Target(
    Blueprint blueprint,
    List<Output> outputs,
    WindowPolicy policy,
    List<Detector> detectors,
    @Nullable Model boundaryModel) {
  public WindowPolicy policyFor(Content content) {
    return content.has(Medium.TEXT) ? WindowPolicy.TEXT : policy;
  }

  public List<Detector> detectorsFor(Content content) {
    return detectors.stream().filter(detector -> content.has(detector.reads())).toList();
  }

  /** The outputs of a step that have something to read. */
  public List<Output> outputsAt(int step, Content content) {
    return outputs.stream()
        .filter(output -> output.step() == step && content.feeds(output))
        .toList();
  }

  public String planId(Content content) {
    return Digests.id(
        content.id(),
        Planner.VERSION,
        policyFor(content),
        detectorsFor(content).stream().map(Target::detectorId).toList(),
        boundaryModel == null ? null : boundaryModel.generation());
  }

  public static String detectorId(Detector detector) {
    return detector.name() + "-" + detector.version();
  }
}
