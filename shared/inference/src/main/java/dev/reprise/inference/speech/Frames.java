package dev.reprise.inference.speech;

/** A stretch of a clip, in frames of 20 ms, from {@code start} up to {@code end}. */
record Frames(int start, int end) {
  int length() {
    return end - start;
  }

  Frames within(Frames outer) {
    int from = Math.min(Math.max(start, outer.start), outer.end);
    return new Frames(from, Math.max(from, Math.min(end, outer.end)));
  }

  Frames widened(int margin) {
    return new Frames(start - margin, end + margin);
  }
}
