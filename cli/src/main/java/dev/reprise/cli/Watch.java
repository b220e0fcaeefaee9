package dev.reprise.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Stage;
import dev.reprise.core.Times;
import dev.reprise.core.engine.Status;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.state.Document;
import java.io.File;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Works documents until each has settled, shows how far they are, and reports each as it ends. */
final class Watch {
  private static final long TICK_MS = 200;
  private static final int MOST_POLLED = 16;

  /** Roughly how much of a recording's time is spent before each stage, and after the last. */
  private static final double[] STAGE_STARTS = {0, 0.02, 0.05, 0.95, 0.99, 1};

  private final Session session;
  private final Report report;
  private final Library library;
  private final ProgressBar bar;

  /** The documents that have not ended, each with its weight in the bar. */
  private final Map<String, Long> pending = new LinkedHashMap<>();

  private final Set<String> unreported = new HashSet<>();

  private long totalWeight;
  private long endedWeight;
  private int total;
  private int ended;
  private long tickedNs = System.nanoTime();
  private Stage furthest = Stage.FETCH;

  Watch(Session session, Report report) {
    this.session = session;
    this.report = report;
    library = session.library();
    bar = new ProgressBar(session.terminal(), System::nanoTime);
    library.startWorkers();
  }

  /** Waits for some documents, and speaks only of what fails. Returns the exit status. */
  static int quietly(Session session, List<String> ids) throws InterruptedException {
    Report report = new Report(session, false);
    Watch watch = new Watch(session, report);
    ids.forEach(id -> watch.add(id, /* reported= */ false));
    watch.untilDone();
    return report.exitStatus();
  }

  void add(String id) {
    add(id, true);
  }

  /** A document that is not {@code reported} is only waited for, unless that fails. */
  void add(String id, boolean reported) {
    if (!reported) {
      unreported.add(id);
    }
    long weight =
        1 + session.reader().document(id).map(document -> document.source().size()).orElse(0L);
    if (pending.put(id, weight) == null) {
      totalWeight += weight;
      total++;
    }
  }

  /** Has {@code admit} turn each source into a document, as soon as the library has room for it. */
  void addAll(Collection<String> sources, UnaryOperator<String> admit) throws InterruptedException {
    long[] expected = sources.stream().mapToLong(source -> 1 + new File(source).length()).toArray();
    total += expected.length;
    totalWeight += LongStream.of(expected).sum();
    int place = 0;
    for (String source : sources) {
      workUntilPending(library.mostAtOnce() - 1);
      total--;
      totalWeight -= expected[place++];
      try {
        add(admit.apply(source));
      } catch (RepriseException e) {
        report.failed(source, Reasons.explain(e));
      }
    }
  }

  void untilDone() throws InterruptedException {
    workUntilPending(0);
    // Lanes of documents that were given up may still be running, and what they commit is kept.
    library.drain();
  }

  private void workUntilPending(int most) throws InterruptedException {
    while (pending.size() > most) {
      library.awaitNews(pending.keySet()).forEach(this::endIfSettled);
      if (System.nanoTime() - tickedNs >= TICK_MS * Times.MILLISECOND_NS) {
        tickedNs = System.nanoTime();
        showProgress();
      }
    }
  }

  private void endIfSettled(String id) {
    Document document = pending.containsKey(id) ? session.reader().document(id).orElse(null) : null;
    Optional<Throwable> failure = library.failure(id);
    if (document != null && failure.isPresent()) {
      report.failed(document.name(), Reasons.explain(failure.get()));
    } else if (document != null && (document.state().isBusy() || document.owed())) {
      return;
    } else if (document != null && !unreported.remove(id)) {

      session.reader().status(id).ifPresent(report::ended);
    }
    Long weight = pending.remove(id);
    if (weight != null) {
      endedWeight += weight;
      ended++;
    }
  }

  private void showProgress() {
    if (session.downloads().takeMoved()) {
      bar.forgetPace();
      return;
    }
    double done = endedWeight;
    String label = "";
    for (String id : pending.keySet().stream().limit(MOST_POLLED).toList()) {
      Status status = session.reader().status(id).orElse(null);
      for (Status.Progress stage : status == null ? List.<Status.Progress>of() : status.stages()) {
        if (stage.state() == Status.Phase.RUNNING) {
          done += requireNonNull(pending.get(id)) * fraction(stage);
          if (label.isEmpty()) {
            label =
                Words.of(stage.stage()) + " " + SourceNames.shown(requireNonNull(status).name());
            forgetPaceAt(stage.stage());
          }
        }
      }
    }
    if (!label.isEmpty()) {
      bar.show(
          Math.min(1, done / totalWeight),
          (total > 1 ? ended + " of " + total + " done, " : "") + label);
    }
  }

  /** The first stages of the first source say little of the pace of the rest. */
  private void forgetPaceAt(Stage stage) {
    if (stage.compareTo(furthest) > 0 && stage.compareTo(Stage.ENRICH) <= 0) {
      bar.forgetPace();
      furthest = stage;
    }
  }

  private static double fraction(Status.Progress progress) {
    int place = List.of(Stage.values()).indexOf(progress.stage());
    double within = progress.total() == 0 ? 0 : progress.done() / (double) progress.total();
    return STAGE_STARTS[place] + within * (STAGE_STARTS[place + 1] - STAGE_STARTS[place]);
  }
}
