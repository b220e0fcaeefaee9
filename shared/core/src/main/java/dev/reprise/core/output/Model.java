package dev.reprise.core.output;

/** A model's name, with the digest of the files that it stood for. */
public record Model(String name, String generation) {}
