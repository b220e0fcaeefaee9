package dev.reprise.core.search;

import dev.reprise.core.port.Outlet;

/**
 * An index that follows publication. It holds nothing that the documents do not. Every change may
 * take effect some time after its call has returned.
 */
public interface SearchIndex extends Search, Outlet {
  /** Indexes every document again. What could be found before can be found meanwhile. */
  void rebuild();

  /** Erases the bytes that still stand for removed and replaced documents. */
  void expunge();

  /** Does whatever upkeep has fallen due. Every audit calls this. */
  void tidy();

  /** Checks every byte, and has the index built again if need be. Returns whether it was intact. */
  boolean verify();
}
