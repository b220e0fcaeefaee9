package dev.reprise.core.document;

/**
 * Who said a word.
 *
 * @param speaker counted from 1
 * @param label the confirmed name, else the channel's, else {@code Speaker N}
 * @param overlap whether someone else was talking too
 */
public record Attribution(int speaker, String label, Diarization.Grade grade, boolean overlap) {}
