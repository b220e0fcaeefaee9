package dev.reprise.core.state;

import org.jspecify.annotations.Nullable;

/**
 * Reclaiming that is owed: from a time on, the objects of runs up to a token can go, but for those
 * that a pin reaches, or the manifest that was published when the sweep was set. Any later manifest
 * can have come by such an old object only through that one.
 *
 * @param early whether it has had no grace period, so that a fenced worker may yet write more
 * @param after the last key that has been looked at
 */
public record Sweep(
    long atMs, boolean early, String upTo, @Nullable Ref keep, @Nullable String after) {}
