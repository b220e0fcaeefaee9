package dev.reprise.search;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Lucene remarks on the JDK's features as it loads, which is nothing that a user can act on. */
final class LuceneLog {
  /** Held, as loggers are only weakly kept. */
  private static final Logger LOG = Logger.getLogger("org.apache.lucene");

  private LuceneLog() {}

  static void silence() {
    LOG.setLevel(Level.OFF);
  }
}
