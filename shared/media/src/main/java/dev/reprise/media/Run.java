package dev.reprise.media;

/**
 * Sound that plays without a break, at one rate. Where runs overlap, the later one is heard.
 *
 * @param startNs on the player's clock
 * @param firstSample counted over the whole track
 */
record Run(long startNs, int rate, long firstSample, long samples) {
  long endNs() {
    return startNs + Timestamps.samplesToNs(samples, rate);
  }

  long endSample() {
    return firstSample + samples;
  }

  Run longerBy(int more) {
    return new Run(startNs, rate, firstSample, samples + more);
  }
}
