package dev.reprise.core.state;

/** A revision that is kept, with all that it reaches, whatever becomes of its source. */
public record Pin(long revision, Ref manifest, Publication.Health health) {}
