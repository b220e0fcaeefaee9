package dev.reprise.inference.speech;

/**
 * One word, or in a script without spaces one or a few characters.
 *
 * @param text with its punctuation, and its leading space if it has one
 * @param confidence the mean probability of its tokens
 */
public record Word(String text, long startNs, long endNs, float confidence) {}
