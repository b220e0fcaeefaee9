package dev.reprise.core.search;

/** Finds moments. A document that is deleted or discarded is never among them. */
public interface Search {
  /**
   * Threads may call this together.
   *
   * @throws BadInputException if the query's picture cannot be decoded
   * @throws OutageException if the index cannot be read now
   */
  Results find(SearchQuery query);
}
