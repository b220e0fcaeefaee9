package dev.reprise.core.search;

import java.util.List;

/**
 * One page of an answer.
 *
 * @param hits best first
 * @param more whether a higher offset would find more
 * @param notes what the user should know of this answer, a line each
 */
public record Results(List<Hit> hits, boolean more, List<String> notes) {}
