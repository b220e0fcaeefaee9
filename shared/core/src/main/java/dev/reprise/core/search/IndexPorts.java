package dev.reprise.core.search;

import dev.reprise.core.port.ObjectStore;
import java.time.InstantSource;
import java.util.function.Consumer;

/**
 * What a stack offers to its search index.
 *
 * @param queue takes a task durably, and gives it to the index's writer at least once
 */
public record IndexPorts(
    ObjectStore store,
    IndexLedger ledger,
    Consumer<IndexTask> queue,
    Corpus corpus,
    InstantSource clock) {}
