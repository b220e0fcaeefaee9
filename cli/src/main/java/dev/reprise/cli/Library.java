package dev.reprise.cli;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.search.SearchIndex;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where a command's documents are: on this machine, or on a stack. {@link Watch} waits on it. */
interface Library extends AutoCloseable {
  Engine engine();

  SearchIndex index();

  /** Makes these generations the ones that their names stand for, wherever the work is done. */
  void provide(Collection<Model> models);

  /** Makes sure that the workers have a request's models. A name keeps its generation. */
  void supply(Request request);

  /** What a path, URL or key is called as a source. */
  String nameOf(String typed);

  /** The start of the name of every source below it, if this is a folder. */
  Optional<String> folderOf(String typed);

  /**
   * Puts a source where the workers can read it.
   *
   * @param argument the one that the user typed, which is {@code source} or a folder above it
   * @return its name
   */
  String bring(String argument, String source, Request request, boolean replace);

  Uploads uploads();

  /** Deletes the library's own copy of a source, if it made one. */
  default void dropCopy(String name) {}

  /** How many documents a command should have under way. */
  default int mostAtOnce() {
    return Integer.MAX_VALUE;
  }

  /** Erases the bytes that still stand for what was purged or forgotten. */
  default void expunge() {
    index().expunge();
  }

  /** From now on, queued tasks are worked. */
  void startWorkers();

  /** Queues the work that stopped commands have left, for a command that stays running. */
  default void resume() {}

  /** Waits a moment, and returns those of the documents that may have ended. */
  List<String> awaitNews(Set<String> documents) throws InterruptedException;

  /** Waits for whatever this command's own workers still have in hand. */
  void drain() throws InterruptedException;

  /** Why this command gave up on a document. */
  Optional<Throwable> failure(String document);

  /** Takes up such a document again. */
  default void forgive(String document) {}

  /** The receipts that were computed for a document during this command, by output. */
  Map<String, Integer> computed(String document);

  @Override
  void close();
}
