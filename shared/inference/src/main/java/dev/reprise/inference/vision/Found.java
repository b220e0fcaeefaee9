package dev.reprise.inference.vision;

/** An object's label or a line of text, where it is, and the model's confidence from 0 to 1. */
public record Found(String text, double score, Box box) {}
