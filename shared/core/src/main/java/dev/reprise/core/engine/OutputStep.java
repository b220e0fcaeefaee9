package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Piece;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The outputs over a plan's windows: what enrich and derive compute, and publish assembles. */
final class OutputStep implements Step {
  private final Target target;
  private final Run run;
  private final Content content;
  private final Plan plan;
  private final Holdings holdings;

  OutputStep(Context context, Snapshot snapshot, Target target) {
    this.target = target;
    run = requireNonNull(snapshot.document().run());
    content = requireNonNull(run.content());
    plan = context.bodies().read(requireNonNull(run.plan()).ref(), Plan.class);
    holdings = Holdings.of(context, snapshot, content.id());
  }

  @Override
  public String subject() {
    return content.id();
  }

  @Override
  public List<Job> jobs(SourceMedia unused) {
    return target.outputsAt(run.step(), content).stream()
        .map(
            output ->
                new Job(
                    output.name(),
                    output.id(),
                    output.kind().name(),
                    !output.required(),
                    output.producer(),
                    unit -> pieces(output, unit)))
        .toList();
  }

  @Override
  public Span span(int from, int to) {
    return plan.windows().get(from).reach().union(plan.windows().get(to - 1).reach());
  }

  @Override
  public Holdings holdings() {
    return holdings;
  }

  /**
   * An output's receipts for a window, as readers will see them.
   *
   * @throws DamageException if one is not there
   */
  List<Receipt> receipts(Output output, int ordinal) {
    return pieces(output, ordinal).stream()
        .map(
            piece ->
                holdings
                    .require(Receipt.Key.of(output.id(), piece))
                    .published(
                        piece,
                        output.producer(),
                        plan.ordinalAt(piece.span().start()) == ordinal ? null : ordinal))
        .toList();
  }

  private List<Piece> pieces(Output output, int ordinal) {
    if (!content.feeds(output)) {
      return List.of();
    }
    List<Input> inputs = new ArrayList<>();
    for (Output read : output.inputs()) {
      for (Receipt receipt : receipts(read, ordinal)) {
        JsonNode shown = receipt.shown();
        if (shown != null) {
          inputs.add(new Input(read.kind().name(), receipt.span(), shown));
        }
      }
    }
    if (inputs.isEmpty() && !output.inputs().isEmpty()) {
      return List.of();
    }
    List<Span> spans = output.producer().split(plan.windows().get(ordinal), inputs);
    String reads = inputs.isEmpty() ? null : Digests.id(inputs);
    return IntStream.range(0, spans.size())
        .mapToObj(i -> new Piece(spans.get(i), i, inputs, reads))
        .toList();
  }
}
