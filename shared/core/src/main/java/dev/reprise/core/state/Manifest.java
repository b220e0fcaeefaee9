package dev.reprise.core.state;

import dev.reprise.core.output.Model;
import dev.reprise.core.port.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A published document: it selects every part at once.
 *
 * @param outputs what readers see
 * @param withheld replacements with failures, which did not displace the good output of their name.
 *     They are kept so that their accepted receipts are not computed again
 */
public record Manifest(
    String document,
    Source source,
    Content content,
    PlanRef plan,
    List<Entry> outputs,
    List<Entry> withheld) {
  /** One output's receipts. */
  public record Entry(
      String name,
      String kind,
      String id,
      @Nullable Model model,
      boolean required,
      Coverage coverage,
      List<Link> parts) {}

  public Optional<Entry> output(String name) {
    return outputs.stream().filter(entry -> entry.name().equals(name)).findFirst();
  }

  /** For each output, the entry that the latest run made, shown or not. */
  public List<Entry> latest() {
    return outputs.stream()
        .map(
            shown ->
                withheld.stream()
                    .filter(entry -> entry.name().equals(shown.name()))
                    .findFirst()
                    .orElse(shown))
        .toList();
  }

  public List<Entry> entries() {
    return Stream.concat(outputs.stream(), withheld.stream()).toList();
  }

  /** Every body that it reaches. */
  public List<Ref> refs() {
    return Stream.concat(
            Stream.concat(content.refs().stream(), Stream.of(plan.ref())),
            entries().stream().flatMap(entry -> entry.parts().stream()).map(Link::ref))
        .distinct()
        .toList();
  }
}
