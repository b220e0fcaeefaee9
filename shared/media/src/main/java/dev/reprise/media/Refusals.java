package dev.reprise.media;

import dev.reprise.core.error.BadInputException;

/** What users are told about a source that holds nothing usable. */
final class Refusals {
  private Refusals() {}

  static BadInputException empty() {
    return new BadInputException("the file is empty; copy or export it again");
  }

  static BadInputException notMedia() {
    return new BadInputException(
        "this is not a recording, video or picture in a known format;"
            + " convert it to one such as MP4, MP3, WAV or JPEG");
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
        "the picture is damaged, too large or of an unsupported sort; save it again as JPEG or PNG");
  }

  static BadInputException nothingPlayable() {
    return new BadInputException(
        "the file holds no sound or picture that can be decoded; copy or export it again");
  }
}
