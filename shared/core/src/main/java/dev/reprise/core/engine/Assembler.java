package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.output.Medium;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Coverage;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Part;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gathers a run's receipts, window by window, into bounded parts and their manifest. */
final class Assembler {
  private static final int MAX_PART_RECEIPTS = 256;
  private static final int MAX_PART_WINDOWS = 64;

  private final Context context;
  private final Snapshot snapshot;
  private final Document document;
  private final Content content;
  private final PlanRef plan;
  private final Optional<Manifest> baseline;
  private boolean metDeaths;

  Assembler(Context context, Snapshot snapshot) {
    this.context = context;
    this.snapshot = snapshot;
    document = snapshot.document();
    Run run = requireNonNull(document.run());
    content = requireNonNull(run.content());
    plan = requireNonNull(run.plan());
    baseline =
        context.baseline(document).filter(manifest -> manifest.content().id().equals(content.id()));
  }

  Manifest assemble() {
    content.refs().stream()
        .flatMap(ref -> context.bodies().damage(ref).stream())
        .findFirst()
        .ifPresent(
            damage -> {
              throw new DamageException(damage);
            });
    Target target = context.targets().of(document.blueprint());
    List<Output> wanted =
        target.outputs().stream()
            .filter(output -> content.feeds(output) || !output.isImplicit())
            .toList();
    Map<String, Parts> outputs = new LinkedHashMap<>();
    wanted.forEach(output -> outputs.put(output.name(), new Parts(output)));
    new OutputStep(context, snapshot, target)
        .collect(
            wanted,
            (output, ordinal, receipts) -> {
              Parts parts = requireNonNull(outputs.get(output.name()));
              parts.add(receipts);
              if (parts.pending.size() >= MAX_PART_RECEIPTS
                  || (ordinal + 1) % MAX_PART_WINDOWS == 0) {
                parts.flush();
              }
            });
    List<Manifest.Entry> shown = new ArrayList<>();
    List<Manifest.Entry> withheld = new ArrayList<>();
    for (Parts parts : outputs.values()) {
      Manifest.Entry made = parts.entry();
      Optional<Manifest.Entry> better = better(parts.output, made, withheld);
      shown.add(better.orElse(made));
      better.ifPresent(kept -> withheld.add(made));
    }
    return new Manifest(document.id(), document.source(), content, plan, shown, withheld);
  }

  /** Whether some window killed its workers, and has yet to have its last chance. */
  boolean metDeaths() {
    return metDeaths;
  }

  /** A replacement with gaps, or one made from such, never displaces an output with fewer. */
  private Optional<Manifest.Entry> better(
      Output output, Manifest.Entry made, List<Manifest.Entry> withheld) {
    boolean readsWithheld =
        output.inputs().stream()
            .anyMatch(
                input -> withheld.stream().anyMatch(entry -> entry.name().equals(input.name())));
    if (made.coverage().failed() == 0 && !readsWithheld) {
      return Optional.empty();
    }
    return baseline
        .flatMap(manifest -> manifest.output(output.name()))
        .filter(
            old ->
                old.kind().equals(made.kind())
                    && (readsWithheld
                        || old.coverage().failedShare() < made.coverage().failedShare()))
        .filter(
            old ->
                old.parts().stream()
                    .allMatch(part -> context.bodies().damage(part.ref()).isEmpty()));
  }

  /** One output's parts, as they fill. */
  private final class Parts {
    private final Output output;
    private final List<Ref> published;
    private final List<Receipt> pending = new ArrayList<>();
    private final List<Link> written = new ArrayList<>();
    private final Map<String, Integer> remarks = new TreeMap<>();
    private Problems errors = Problems.NONE;
    private int complete;
    private int failed;
    private int terminal;

    Parts(Output output) {
      this.output = output;
      published =
          baseline.stream()
              .flatMap(manifest -> manifest.entries().stream())
              .filter(entry -> entry.id().equals(output.id()))
              .flatMap(entry -> entry.parts().stream())
              .map(Link::ref)
              .toList();
    }

    void add(List<Receipt> receipts) {
      for (Receipt receipt : receipts) {
        pending.add(receipt);
        if (receipt.failure() != null) {
          failed++;
          terminal += receipt.attempts() >= Receipt.ALLOWED_ATTEMPTS ? 1 : 0;
          metDeaths |= receipt.deservesLastChance();
          errors = errors.plus(place(receipt.span()) + ": " + receipt.failure().message());
        } else {
          complete++;
          String remark = output.producer().remark(requireNonNull(receipt.value()));
          if (remark != null) {
            remarks.merge(remark, 1, Integer::sum);
          }
        }
      }
    }

    private String place(Span span) {
      return content.has(Medium.TEXT)
          ? "from byte " + span.start()
          : "at " + Times.clock(span.start());
    }

    void flush() {
      if (!pending.isEmpty()) {
        Ref ref =
            context
                .bodies()
                .write(document.id(), document.lastToken() + "/part", new Part(pending), published);
        written.add(Link.to(ref, pending));
        pending.clear();
      }
    }

    Manifest.Entry entry() {
      flush();
      Coverage coverage = new Coverage(complete, failed, terminal, remarks, errors);
      return new Manifest.Entry(
          output.name(),
          output.kind().name(),
          output.id(),
          output.model(),
          output.required(),
          coverage,
          written);
    }
  }
}
