package dev.reprise.core.output;

import dev.reprise.core.Times;
import java.util.List;

/**
 * What one quick, inexact decode of a stretch of video shows. Damaged frames are left out.
 *
 * @param glimpses every frame, squeezed to {@link #WIDTH} by {@link #HEIGHT} and not turned upright
 * @param stills the frame shown at the stretch's start, and every {@link #STILL_STEP_NS} after it
 */
public record Skim(List<Frame> glimpses, List<Frame> stills) {
  public static final int WIDTH = 32;
  public static final int HEIGHT = 18;
  public static final long STILL_STEP_NS = 6 * Times.SECOND_NS;
  public static final int STILL_SIDE = 448;

  /** A picture, and when it is shown. */
  public record Frame(long timeNs, Picture picture) {}
}
