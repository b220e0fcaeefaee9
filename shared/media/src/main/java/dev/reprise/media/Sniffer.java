package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avformat.av_probe_input_buffer2;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.SourceBytes;
import java.util.Map;
import org.bytedeco.ffmpeg.avformat.AVInputFormat;

/** Tells a source's format from its content. */
final class Sniffer {
  /** FFmpeg gives this score to any bytes that happen to hold one plausible frame header. */
  private static final int CHANCE_SCORE = 1;

  private static final Map<String, String> PICTURE_BY_DEMUXER =
      Map.of(
          "jpeg_pipe", "jpeg",
          "mjpeg", "jpeg",
          "png_pipe", "png",
          "webp_pipe", "webp",
          "bmp_pipe", "bmp",
          "tiff_pipe", "tiff",
          "gif_pipe", "gif");

  private static final Map<String, String> PICTURE_BY_BRAND =
      Map.of("ftypheic", "heic", "ftypheix", "heic", "ftypmif1", "heic", "ftypavif", "avif");

  private Sniffer() {}

  /** The name of a picture format, or else of the FFmpeg demuxer that knows the content. */
  static String format(SourceBytes source) {
    if (source.size() == 0) {
      throw Refusals.empty();
    }
    String head = RawText.read(source, 0, 12);
    // FFmpeg would find any media embedded in these, and take it for the whole.
    if (head.startsWith("%PDF-")) {
      throw new BadInputException(
          "this is a PDF; save its text or its pages as files and add those");
    }
    if (head.startsWith("PK\3\4")) {
      throw new BadInputException(
          "this is a zip archive or an office document; unpack or export it and add those files");
    }
    // FFmpeg does not know one whose recorder never wrote its size.
    if (head.matches("(?s)FORM....AIF[FC]")) {
      return Container.AIFF.demuxer;
    }
    String picture = PICTURE_BY_BRAND.get(head.substring(Math.min(4, head.length())));
    if (picture != null) {
      return picture;
    }
    String demuxer = probe(source);
    return PICTURE_BY_DEMUXER.getOrDefault(demuxer, demuxer);
  }

  static boolean isPicture(String format) {
    return !format.equals(Container.GIF.demuxer)
        && (PICTURE_BY_DEMUXER.containsValue(format) || PICTURE_BY_BRAND.containsValue(format));
  }

  private static String probe(SourceBytes source) {
    try (SourceIo io = new SourceIo(source)) {
      AVInputFormat found = new AVInputFormat(null);
      int score = av_probe_input_buffer2(io.context(), found, "", null, 0, 0);
      io.rethrowFailure();
      if (score <= CHANCE_SCORE) {
        throw Refusals.notMedia();
      }
      return found.name().getString().split(",", 2)[0];
    }
  }
}
