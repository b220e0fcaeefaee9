package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Stage;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Stamped;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Counts the hours of media that begin to be enriched each day, in UTC. A source that begins is
 * finished, so the cap can be passed by one source's length.
 */
final class DailyCap {
  private static final Catalog.Key KEY = new Catalog.Key("library", "spending");

  /** The rest is kept for new uploads. */
  private static final double BACKGROUND_SHARE = 0.8;

  private final Context context;

  private record Spending(long day, long mediaNs) {}

  DailyCap(Context context) {
    this.context = context;
  }

  boolean isOpen(boolean background) {
    return charge(0, background).isPresent();
  }

  /** Leaves out what the document, or a twin, has published for the same plan. */
  long mediaToEnrichNs(Document document, Target target, Run run) {
    if (context.tuning().dailyCap() == null) {
      return 0;
    }
    Content content = requireNonNull(run.content());
    Map<String, Double> missing =
        Stream.concat(Stream.of(document), new Twins(context).donors(run))
            .flatMap(holder -> context.baseline(holder).stream())
            .filter(manifest -> manifest.plan().id().equals(requireNonNull(run.plan()).id()))
            .flatMap(manifest -> manifest.entries().stream())
            .collect(
                Collectors.toMap(
                    Manifest.Entry::id, entry -> entry.coverage().failedShare(), Math::min));
    double share =
        target.outputsAt(Stage.ENRICH_STEP, content).stream()
            .mapToDouble(output -> missing.getOrDefault(output.id(), 1.0))
            .max()
            .orElse(0);
    return (long) (share * content.durationNs());
  }

  /** The write that counts some media, to go with the write that starts it; empty at the cap. */
  Optional<List<Catalog.Write>> charge(long mediaNs, boolean background) {
    Duration cap = context.tuning().dailyCap();
    if (cap == null) {
      return Optional.of(List.of());
    }
    long today = Duration.ofMillis(context.nowMs()).toDays();
    Stamped<Spending> before = context.rows().get(KEY, Spending.class).orElse(null);
    Spending spent =
        before != null && before.value().day() >= today ? before.value() : new Spending(today, 0);
    if (spent.mediaNs() >= cap.toNanos() * (background ? BACKGROUND_SHARE : 1)) {
      return Optional.empty();
    }
    return Optional.of(
        List.of(
            context
                .rows()
                .write(KEY, new Spending(spent.day(), spent.mediaNs() + mediaNs), null, before)));
  }
}
