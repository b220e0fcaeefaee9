package dev.reprise.core.document;

import org.jspecify.annotations.Nullable;

/**
 * One speaker of a document.
 *
 * @param label the name, else the channel's, else {@code Speaker N}
 * @param name what the user confirmed
 * @param turns how often they took the floor, or went on after a long pause
 * @param pitchHz the median
 * @param vector little-endian 32-bit floats in Base64, of unit length
 */
public record Speaker(
    int number,
    String label,
    @Nullable String name,
    long talkNs,
    int turns,
    int words,
    @Nullable Integer wordsPerMinute,
    @Nullable Integer pitchHz,
    @Nullable String vector) {}
