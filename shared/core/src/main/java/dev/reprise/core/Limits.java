package dev.reprise.core;

import dev.reprise.core.error.BadInputException;

/** The largest sources that are taken. docs/media.md states them. */
public final class Limits {
  public static final long SOURCE_BYTES = 500_000_000_000L;
  public static final long TEXT_BYTES = 100L << 20;
  public static final long PICTURE_BYTES = 512L << 20;

  public static final int RECORDING_HOURS = 100;

  /** Twice 8K. A decoder holds up to some twenty frames at once. */
  public static final long FRAME_PIXELS = 8192L * 8192;

  /** A few kilobytes can claim a picture that would fill any memory. */
  public static final long PICTURE_PIXELS = 210_000_000;

  private Limits() {}

  /** Refuses a source of more than {@link #SOURCE_BYTES}. */
  public static void checkSize(long bytes) {
    if (bytes > SOURCE_BYTES) {
      throw new BadInputException(
          "the file is larger than %s GB. Split it, or export it at a lower bit rate"
              .formatted(SOURCE_BYTES / 1_000_000_000));
    }
  }
}
