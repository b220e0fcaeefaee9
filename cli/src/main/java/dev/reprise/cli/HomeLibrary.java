package dev.reprise.cli;

import dev.reprise.core.Stage;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.search.Corpus;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.local.Downloads;
import dev.reprise.local.LocalLibrary;
import dev.reprise.media.FfmpegReader;
import dev.reprise.search.FolderIndex;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** The library in a folder on this machine, worked by the command's own threads. */
final class HomeLibrary implements Library {
  private static final long TICK_MS = 200;
  private static final int DOCUMENTS_FOR_A_THREAD = 16;

  private final Session session;
  private final SearchIndex index;
  private final LocalLibrary local;
  private final BlockingQueue<String> worked = new LinkedBlockingQueue<>();
  private final AtomicBoolean indexWarmed = new AtomicBoolean();
  private final Unreadable unreadable;
  private final int threads;

  HomeLibrary(Session session, int threads) {
    this.session = session;
    this.threads = threads;
    unreadable = new Unreadable(session.terminal());
    MediaReader media = Watchdog.over(new FfmpegReader());
    index =
        new FolderIndex(
            session.home().resolve("index"),
            Corpus.of(
                session::reader,
                (id, damage) ->
                    session
                        .terminal()
                        .error("document " + Words.shortId(id) + ": " + Reasons.explain(damage))),
            session.builtIns().embedder(media));
    local =
        new LocalLibrary(
            session.home(),
            new LocalLibrary.Equipment(
                session.builtIns().toolbox(), media, List.of(index), this::committed, threads));
  }

  private void committed(String document, Stage stage, Map<String, Integer> receipts) {
    session.journal().committed(document, receipts);
    // From here on a document seldom keeps every core busy.
    if (stage == Stage.DERIVE && !indexWarmed.getAndSet(true)) {
      Ahead.run(FolderIndex::warmUp);
    }
  }

  @Override
  public Engine engine() {
    return local.engine();
  }

  @Override
  public SearchIndex index() {
    return index;
  }

  /** The workers use the very cache that these generations came from. */
  @Override
  public void provide(Collection<Model> models) {}

  /** The workers fetch a model when they first need it. */
  @Override
  public void supply(Request request) {}

  @Override
  public String nameOf(String typed) {
    return SourceNames.of(typed);
  }

  @Override
  public Optional<String> folderOf(String typed) {
    return SourceNames.folder(typed);
  }

  @Override
  public String bring(String argument, String source, Request request, boolean replace) {
    if (Downloads.isUrl(source)) {
      local
          .downloads()
          .fetch(source, (done, total) -> session.downloads().show(source, done, total));
    }
    return source;
  }

  @Override
  public void dropCopy(String name) {
    local.downloads().delete(name);
    local.uploads().delete(name);
  }

  @Override
  public void expunge() {
    index().expunge();
    local.emptyLog();
  }

  @Override
  public Uploads uploads() {
    return local.uploads();
  }

  @Override
  public void forgive(String document) {
    local.queue().forgive(document);
  }

  /** Enough to keep the threads busy. Any more would only hold back the first results. */
  @Override
  public int mostAtOnce() {
    return threads * DOCUMENTS_FOR_A_THREAD;
  }

  @Override
  public void startWorkers() {
    local.startWorkers(worked::add);
  }

  @Override
  public void resume() {
    worked.clear();
    session.journal().forgetCounts();
    if (local.queue().isIdle()) {
      // Behind a witness that cannot be read there may be a sound row, with work to do.
      engine()
          .reader()
          .listings()
          .filter(
              listing ->
                  unreadable.witness(listing).map(witness -> witness.dueAtMs() == 0).orElse(true))
          .forEach(listing -> engine().nudge(listing.document()));
    }
  }

  @Override
  public List<String> awaitNews(Set<String> documents) throws InterruptedException {
    String id = worked.poll(TICK_MS, TimeUnit.MILLISECONDS);
    if (id != null) {
      return List.of(id);
    }
    if (!local.queue().isIdle()) {
      return List.of();
    }
    // Another command holds their lanes. It may finish them, or die and leave them to us.
    documents.forEach(engine()::nudge);
    return List.copyOf(documents);
  }

  @Override
  public void drain() throws InterruptedException {
    while (!local.queue().isIdle()) {
      worked.poll(TICK_MS, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public Optional<Throwable> failure(String document) {
    return local.queue().failure(document);
  }

  @Override
  public Map<String, Integer> computed(String document) {
    return session.journal().computed(document);
  }

  @Override
  public void close() {
    local.close();
  }
}
