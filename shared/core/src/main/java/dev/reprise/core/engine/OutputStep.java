package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.Stage;
import dev.reprise.core.document.Edits;
import dev.reprise.core.document.Speech;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The outputs over a plan's windows: what enrich and derive compute, and publish assembles. */
final class OutputStep implements Step {
  private final Target target;
  private final Run run;
  private final Content content;
  private final Plan plan;
  private final Holdings holdings;
  private final Edits edits;
  private final @Nullable Output transcript;
  private final Supplier<OutputStep> afresh;
  private @Nullable Gathered wholeInputs;

  OutputStep(Context context, Snapshot snapshot, Target target) {
    this.target = target;
    run = requireNonNull(snapshot.document().run());
    content = requireNonNull(run.content());
    plan = context.bodies().read(requireNonNull(run.plan()).ref(), Plan.class);
    holdings = Holdings.of(context, snapshot, content.id());
    edits = run.stage() == Stage.ENRICH ? Edits.NONE : context.edits().of(snapshot.document());
    transcript =
        target.outputs().stream()
            .filter(output -> output.kind().name().equals(Speech.KIND))
            .findFirst()
            .orElse(null);
    afresh = () -> new OutputStep(context, snapshot, target);
  }

  /** Takes an output's receipts for one window, as readers will see them. */
  interface Collector {
    void add(Output output, int ordinal, List<Receipt> receipts);
  }

  @Override
  public String subject() {
    return content.id();
  }

  @Override
  public List<Job> jobs(SourceMedia unused) {
    List<Output> outputs = target.outputsAt(run.step(), content);
    return outputs.stream()
        .map(
            output ->
                new Job(
                    output.name(),
                    output.id(),
                    output.kind().name(),
                    !output.required(),
                    output.producer(),
                    unit ->
                        output.isWhole()
                            ? wholePieces(output, unit, outputs)
                            : pieces(output, unit)))
        .toList();
  }

  /** An output of the whole document has one piece, which goes with the first window. */
  private List<Piece> wholePieces(Output output, int ordinal, List<Output> ofStep) {
    if (ordinal > 0) {
      return List.of();
    }
    if (wholeInputs == null) {
      // Holdings only move forward, so a pass over all the windows needs its own.
      wholeInputs = afresh.get().gather(ofStep);
    }
    return wholeInputs.pieces(output, content.extent());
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
   * Passes once over the receipts of some outputs, which include all that the whole ones read.
   *
   * @throws DamageException if one is not there
   */
  void collect(List<Output> outputs, Collector collector) {
    collect(outputs, readByWhole(outputs), new Gathered(/* keepsValues= */ false), collector);
  }

  private void collect(
      List<Output> outputs, Set<String> wanted, Gathered gathered, Collector collector) {
    Collector both =
        (output, ordinal, receipts) -> {
          if (wanted.contains(output.name())) {
            gathered.add(output, inputs(output, receipts));
          }
          collector.add(output, ordinal, receipts);
        };
    for (int ordinal = 0; ordinal < plan.windows().size(); ordinal++) {
      holdings.focus(span(ordinal, ordinal + 1));
      for (Output output : outputs) {
        if (!output.isWhole()) {
          both.add(output, ordinal, receipts(output, pieces(output, ordinal), ordinal));
        }
      }
    }
    for (Output output : outputs) {
      if (output.isWhole() && content.feeds(output)) {
        both.add(output, 0, receipts(output, gathered.pieces(output, content.extent()), 0));
      }
    }
  }

  private Gathered gather(List<Output> readers) {
    Set<String> wanted = readByWhole(readers);
    Gathered gathered = new Gathered(/* keepsValues= */ true);
    collect(
        target.outputs().stream().filter(output -> wanted.contains(output.name())).toList(),
        wanted,
        gathered,
        (output, ordinal, receipts) -> {});
    return gathered;
  }

  private static Set<String> readByWhole(List<Output> outputs) {
    Set<String> names = new HashSet<>();
    for (Output output : outputs) {
      if (output.isWhole()) {
        output.inputs().forEach(input -> names.add(input.name()));
        names.addAll(readByWhole(output.inputs()));
      }
    }
    return names;
  }

  private List<Receipt> receipts(Output output, List<Piece> pieces, int ordinal) {
    return pieces.stream()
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

  private List<Input> inputs(Output read, List<Receipt> receipts) {
    List<Input> inputs = new ArrayList<>();
    for (Receipt receipt : receipts) {
      JsonNode shown = receipt.shown();
      if (shown != null) {
        JsonNode value =
            read.equals(transcript) ? edits.corrected(shown, receipt.span(), content.id()) : shown;
        inputs.add(new Input(read.kind().name(), receipt.span(), value));
      }
    }
    return inputs;
  }

  private List<Piece> pieces(Output output, int ordinal) {
    if (!content.feeds(output)) {
      return List.of();
    }
    List<Input> inputs = new ArrayList<>();
    for (Output read : output.inputs()) {
      inputs.addAll(inputs(read, receipts(read, pieces(read, ordinal), ordinal)));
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
