package dev.reprise.core.output;

import dev.reprise.core.Times;
import java.util.List;

/**
 * What one quick, inexact decode of a stretch of video shows. Damaged frames are left out.
 *
 * @param glimpses the frames, squeezed to {@link #WIDTH} by {@link #HEIGHT} and not turned upright.
 *     Some may be left out between two that are close in time and look alike
 * @param stills the frame shown at the stretch's start, and every {@link #STILL_STEP_NS} after it
 */
public record Skim(List<Frame> glimpses, List<Frame> stills) {
  public static final int WIDTH = 32;
  public static final int HEIGHT = 18;
  public static final long STILL_STEP_NS = 6 * Times.SECOND_NS;
  public static final int STILL_SIDE = 448;

  /** In levels from 0 to 255: no cut lies between two glimpses that differ by less, on average. */
  public static final int LEAST_CHANGE = 8;

  /** A picture that comes back within this time has not been cut away from. */
  public static final long LONGEST_FLASH_NS = 250_000_000;

  /** A picture, and when it is shown. */
  public record Frame(long timeNs, Picture picture) {}
}
