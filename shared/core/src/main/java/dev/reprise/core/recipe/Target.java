package dev.reprise.core.recipe;

import dev.reprise.core.Digests;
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
    List<Weighted> detectors,
    @Nullable Model boundaryModel) {
  public WindowPolicy policyFor(Content content) {
    return content.has(Medium.TEXT) ? WindowPolicy.TEXT : policy;
  }

  /** The detectors that apply, with weights that add up to one. */
  public List<Weighted> detectorsFor(Content content) {
    List<Weighted> applying = detectors.stream().filter(each -> applies(each, content)).toList();
    double sum = applying.stream().mapToDouble(Weighted::weight).sum();
    return applying.stream()
        .map(
            each -> new Weighted(each.detector(), each.model(), sum == 0 ? 0 : each.weight() / sum))
        .toList();
  }

  /** No model is loaded to find the ends of windows in a source that is a single window. */
  private boolean applies(Weighted each, Content content) {
    long leastLength = each.model() == null ? 0 : policy.max();
    return content.has(each.detector().reads()) && content.extent().length() > leastLength;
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
        detectorsFor(content).stream().map(each -> List.of(each.id(), each.weight())).toList(),
        boundaryModel == null ? null : boundaryModel.generation());
  }
}
