package dev.reprise.media;

import dev.reprise.core.Limits;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;

/** What users are told about a source that holds nothing usable. */
final class Refusals {
  static final long LONGEST_NS = Limits.RECORDING_HOURS * 3600 * Times.SECOND_NS;

  private Refusals() {}

  static void checkLength(long lengthNs) {
    if (lengthNs > LONGEST_NS) {
      throw new BadInputException(
          "the recording lasts more than %s hours; split it or, if it is not that long, export it again"
              .formatted(Limits.RECORDING_HOURS));
    }
  }

  static BadInputException leapingClock() {
    return new BadInputException(
        "the timestamps are damaged, and leap by hours; copy or export the file again");
  }

  static BadInputException largeFrames(int width, int height) {
    return new BadInputException(
        "the video is %s by %s pixels, above the limit of %s megapixels; export it at 8K or less"
            .formatted(width, height, Limits.FRAME_PIXELS / 1_000_000));
  }

  static BadInputException largePicture(int width, int height) {
    return new BadInputException(
        "the picture is %s by %s pixels, above the limit of %s megapixels; scale it down"
            .formatted(width, height, Limits.PICTURE_PIXELS / 1_000_000));
  }

  static BadInputException heavyPicture() {
    return new BadInputException(
        "the picture is larger than %s MiB; save it again as JPEG"
            .formatted(Limits.PICTURE_BYTES >> 20));
  }

  static BadInputException empty() {
    return new BadInputException("the file is empty; copy or export it again");
  }

  static BadInputException notMedia() {
    return new BadInputException(
        "this is not a recording, video or picture in a known format, nor plain text;"
            + " convert it to MP4, MP3, WAV, JPEG or UTF-8 text");
  }

  static BadInputException unreadableHeader(Container container) {
    return new BadInputException(
        container == Container.MP4
            ? "the MP4 index (moov) is missing or damaged, as when a recording or a copy is cut off;"
                + " copy or export the file again"
            : "the %s header is cut off or damaged; copy or export the file again"
                .formatted(container.label()));
  }

  static BadInputException noDecoder(String codec) {
    return new BadInputException(
        "there is no decoder for the audio (%s); convert it to AAC, MP3 or WAV".formatted(codec));
  }

  static BadInputException unreadablePicture() {
    return new BadInputException(
        "the picture is damaged or of an unsupported sort; save it again as JPEG or PNG");
  }

  static BadInputException nothingPlayable() {
    return new BadInputException(
        "the file holds no sound or picture that can be decoded; copy or export it again");
  }
}
