package dev.reprise.cli;

import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.UnreadableRowException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Witness;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Lets a command go through the whole library, though some rows or listings cannot be read. */
final class Unreadable {
  private final Terminal terminal;
  private final Set<String> named = new HashSet<>();

  Unreadable(Terminal terminal) {
    this.terminal = terminal;
  }

  /** What is read of a source's document. If that cannot be read it is named, once, and empty. */
  <T> Optional<T> passOver(String name, Supplier<Optional<T>> read) {
    try {
      return read.get();
    } catch (UnreadableRowException e) {
      if (named.add(name)) {
        terminal.error(SourceNames.shown(name) + ": " + Reasons.explain(e));
      }
      return Optional.empty();
    }
  }

  Optional<Witness> witness(Catalog.Listing listing) {
    return passOver(listing.name(), () -> Optional.of(Witness.of(listing)));
  }

  int exitStatus() {
    return named.isEmpty() ? Main.OK : Main.FAILED;
  }
}
