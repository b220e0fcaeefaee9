package dev.reprise.core.simulator;

import dev.reprise.core.port.Source;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Presence;
import dev.reprise.core.state.Ref;
import dev.reprise.core.testing.ToyMedia;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** What must hold once the faults have stopped. */
record Ending(Stack stack, List<String> names, boolean damaged) {
  private static final int MAX_CYCLES = 40;
  private static final int BUDGET = 100;

  void check() {
    stack.drain();
    if (!stack.needsAudit) {
      names.forEach(this::checkMatchesBucket);
    }
    settle();
    names.forEach(this::checkMatchesBucket);
    names.forEach(this::checkCurrentAndTidy);

    for (String name : names) {
      stack.bucket.keys.remove(name);
      if (stack.referee.document(Document.idOf(name)) != null) {
        stack.act("unpin", engine -> engine.operator().unpin(Document.idOf(name)));
      }
    }
    settle();
    Referee.check(stack.store.objects.isEmpty(), "P9: objects outlived their sources");
    Referee.check(
        stack.outlet.values().stream().noneMatch(Stack.Told::visible),
        "P5: an outlet still shows a deleted source");
    Referee.check(
        stack.catalog.partitions.keySet().stream()
            .allMatch(partition -> partition.equals("library") || partition.startsWith("recipe-")),
        "P9: rows outlived their sources");
  }

  /** Audits, a day at a time, until no row has anything more to wait for. */
  private void settle() {
    boolean deep = damaged;
    for (int cycle = 0, quiet = 0; quiet < 2; cycle++) {
      Referee.check(cycle < MAX_CYCLES, "it never settles");
      boolean found = !stack.audit(BUDGET, deep);
      stack.drain();
      deep &= found || cycle < 1;
      quiet = found || names.stream().anyMatch(this::isWaiting) ? 0 : quiet + 1;
      stack.nowMs += Duration.ofDays(1).toMillis();
    }
  }

  private boolean isWaiting(String name) {
    Document document = stack.referee.document(Document.idOf(name));
    return document != null
        && (document.run() != null
            || document.sweep() != null
            || document.eraseAtMs() != 0
            || document.owed()
            || document.delivery().echoAtMs() != 0);
  }

  private void checkMatchesBucket(String name) {
    Document document = stack.referee.document(Document.idOf(name));
    Source source = stack.bucket.current(name).orElse(null);
    if (source == null) {
      Referee.check(
          document == null || document.visible() == null, "P5: a deleted source is visible");
      return;
    }
    Referee.check(
        document != null
            && document.source().equals(source)
            && document.presence() == Presence.PRESENT,
        "P5: a source was missed");
    Referee.check(!document.state().isBusy(), "P5: a document was left half way");
    if (!document.discarded() && !hasGivenUp(document)) {
      Referee.check(
          document.visible() != null && document.visible().source().equals(source),
          "P5: an older version is shown");
    }
  }

  /** Only what is not a recording, or was damaged over and over, may end with nothing published. */
  private boolean hasGivenUp(Document document) {
    return document.failure() != null
        && (stack.bucket.bytesOf(document.source())[0] != ToyMedia.PAUSE
            || document.failure().contains("keep being damaged"));
  }

  private void checkCurrentAndTidy(String name) {
    String id = Document.idOf(name);
    Document document = stack.referee.document(id);
    if (document == null) {
      return;
    }
    Stack.Told told = stack.outlet.getOrDefault(id, new Stack.Told(0, false));
    boolean unmended =
        document.failure() != null && document.failure().contains("keep being damaged");
    Referee.check(
        told.visible()
            ? told.revision() == document.revision()
            : document.visible() == null || unmended,
        "P5: an outlet is behind");
    if (document.isWanted() && !hasGivenUp(document)) {
      stack.act(
          "reader",
          engine -> {
            Referee.check(
                engine
                    .targets()
                    .current(document.blueprint().selection())
                    .blueprint()
                    .equals(document.published().blueprint()),
                "P8: a stale document was passed over");
            stack.referee.checkWhole(engine.reader().open(document).orElseThrow());
          });
    }
    Set<String> reachable = stack.referee.reachable(id);
    // What a damaged manifest reached cannot be told, and a closed run's orphans wait for its heir.
    if (reachable.stream()
        .noneMatch(key -> key.contains("/manifest") && stack.referee.damaged.contains(key))) {
      for (String key : stack.store.list(Ref.folder(id), null, 1000)) {
        Referee.check(
            reachable.contains(key) || new Ref(key).token().compareTo(document.keptAfter()) > 0,
            "P9: rubbish was left");
      }
    }
  }
}
