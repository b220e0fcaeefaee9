package dev.reprise.media;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts decoded packets on the player's clock. Sound follows on from the sound before, unless its
 * timestamp clearly disagrees: timestamps are rounded, and some recorders' jitter.
 */
final class SoundClock {
  private static final long JITTER_NS = 60_000_000;

  /** Timestamps that go back further have restarted; believing them would cover earlier sound. */
  private static final long LONGEST_OVERLAP_NS = Times.SECOND_NS;

  /** Two packets of AAC at 8 kHz, and the jitter. */
  private static final long LONGEST_MISCOUNT_NS = Times.SECOND_NS / 3;

  /** Where timestamps may restart, a longer leap forward is taken for a restart too. */
  static final long LONGEST_GAP_NS = 3600 * Times.SECOND_NS;

  /**
   * @param run the one still growing, or null before any sound
   * @param zeroNs the timestamp at the player's zero
   * @param offsetNs what to add to a timestamp to get the player's time
   * @param lastJumpNs by how much the timestamps last disagreed
   * @param lastJumpIgnored whether that jump was taken for a restart
   * @param damagedNs how much of the sound could not be decoded
   */
  record State(
      @Nullable Run run,
      long zeroNs,
      long offsetNs,
      long lastJumpNs,
      boolean lastJumpIgnored,
      long damagedNs) {
    static final State START = new State(null, 0, 0, 0, false, 0);
  }

  private final Container.Stamps stamps;
  private final @Nullable Long othersStartNs;
  private final List<Run> ended = new ArrayList<>();
  private @Nullable Run run;
  private long zeroNs;
  private long offsetNs;
  private long lastJumpNs;
  private boolean lastJumpIgnored;
  private long damagedNs;

  SoundClock(Container.Stamps stamps, @Nullable Long othersStartNs, State state) {
    this.stamps = stamps;
    this.othersStartNs = othersStartNs;
    run = state.run;
    zeroNs = state.zeroNs;
    offsetNs = state.offsetNs;
    lastJumpNs = state.lastJumpNs;
    lastJumpIgnored = state.lastJumpIgnored;
    damagedNs = state.damagedNs;
  }

  State state() {
    return new State(run, zeroNs, offsetNs, lastJumpNs, lastJumpIgnored, damagedNs);
  }

  List<Run> endedRuns() {
    return ended;
  }

  long endNs() {
    return run == null ? 0 : run.endNs();
  }

  long samples() {
    return run == null ? 0 : run.endSample();
  }

  /**
   * @param stored whether the packet's timestamp is its own, rather than worked out from another's
   */
  void add(Sound sound, boolean stored) {
    if (sound.samples() == 0) {
      return;
    }
    Long stampNs = stamps == Container.Stamps.NONE ? null : sound.stampNs();
    if (run == null) {
      run = new Run(begin(stampNs), sound.rate(), 0, 0);
    } else {
      long expectedNs = run.endNs();
      long startNs = stampNs != null && stored ? follow(stampNs, expectedNs) : expectedNs;
      if (startNs != expectedNs || sound.rate() != run.rate()) {
        ended.add(run);
        run = new Run(startNs, sound.rate(), run.endSample(), 0);
      }
    }
    run = run.longerBy(sound.samples());
    if (sound.damaged()) {
      damagedNs += Timestamps.samplesToNs(sound.samples(), sound.rate());
    }
  }

  private long begin(@Nullable Long stampNs) {
    long firstNs = requireNonNullElse(stampNs, requireNonNullElse(othersStartNs, 0L));
    zeroNs = Math.min(firstNs, requireNonNullElse(othersStartNs, firstNs));
    if (stamps != Container.Stamps.RESTARTING) {
      // These containers put an encoder's priming before zero, where it is not played.
      zeroNs = Math.max(0, zeroNs);
    }
    long startNs = isRestart(firstNs - zeroNs) ? 0 : firstNs - zeroNs;
    offsetNs = startNs - firstNs;
    return startNs;
  }

  private long follow(long stampNs, long expectedNs) {
    long jumpNs = stampNs + offsetNs - expectedNs;
    if (Math.abs(jumpNs) <= JITTER_NS) {
      return expectedNs;
    }
    // One wrong timestamp makes two opposite jumps. Treated alike, they cancel.
    boolean undoesLast = Math.abs(jumpNs + lastJumpNs) <= JITTER_NS;
    lastJumpIgnored = undoesLast ? lastJumpIgnored : isRestart(jumpNs) || isMiscount(jumpNs);
    lastJumpNs = undoesLast ? 0 : jumpNs;
    if (lastJumpIgnored) {
      offsetNs -= jumpNs;
    }
    return stampNs + offsetNs;
  }

  private boolean isMiscount(long jumpNs) {
    return stamps == Container.Stamps.COUNTED && Math.abs(jumpNs) <= LONGEST_MISCOUNT_NS;
  }

  private boolean isRestart(long jumpNs) {
    return jumpNs < -LONGEST_OVERLAP_NS
        || (stamps == Container.Stamps.RESTARTING && jumpNs > LONGEST_GAP_NS);
  }
}
