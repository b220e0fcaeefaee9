package dev.reprise.search;

import org.jspecify.annotations.Nullable;

/**
 * A passage that answers a query.
 *
 * @param startNs zero in a text, where {@code startByte} says where it is
 * @param score from 0 to 1
 */
public record Hit(
    String id,
    String name,
    long startNs,
    long endNs,
    @Nullable Long startByte,
    String text,
    double score) {}
