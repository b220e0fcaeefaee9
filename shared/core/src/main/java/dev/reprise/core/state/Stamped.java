package dev.reprise.core.state;

/** A row's value as it was read, with the stamp on which the next write is conditioned. */
public record Stamped<T>(T value, String stamp) {}
