package dev.reprise.core.port;

import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/**
 * Everything that the engine knows of the world.
 *
 * @param hasDied whether the worker of that name is known to be gone, so that its lease can be
 *     taken before it runs out
 */
public record Ports(
    ObjectStore store,
    Catalog catalog,
    WorkQueue queue,
    Sources sources,
    MediaReader media,
    List<Outlet> outlets,
    Observer observer,
    Predicate<String> hasDied,
    InstantSource clock,
    RandomGenerator random) {}
