package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_BMP;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_GIF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PNG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_TIFF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_WEBP;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_free;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.reprise.core.Limits;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.port.SourceBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** A still picture. It is decoded once, when it is first wanted. */
final class Still implements Pictures {

  private static final Map<String, Integer> CODECS =
      Map.of(
          "jpeg",
          AV_CODEC_ID_MJPEG,
          "png",
          AV_CODEC_ID_PNG,
          "webp",
          AV_CODEC_ID_WEBP,
          "bmp",
          AV_CODEC_ID_BMP,
          "gif",
          AV_CODEC_ID_GIF,
          "tiff",
          AV_CODEC_ID_TIFF);

  private final SourceBytes source;
  private final String format;
  private final AVFrame frame = av_frame_alloc();
  private final Painter painter = new Painter();
  private @Nullable Orientation orientation;

  Still(SourceBytes source, String format) {
    this.source = source;
    this.format = format;
  }

  @Override
  public Picture at(long timeNs, int longestSide) {
    if (orientation == null) {
      orientation = decode();
    }
    return painter.paint(frame, orientation, longestSide);
  }

  private Orientation decode() {
    if (source.size() > Limits.PICTURE_BYTES) {
      throw Refusals.heavyPicture();
    }
    AVPacket file = av_packet_alloc();
    AVCodecParameters parameters = avcodec_parameters_alloc();
    try {
      if (av_new_packet(file, (int) source.size()) < 0) {
        throw Refusals.unreadablePicture();
      }
      ByteBuffer bytes =
          file.data().capacity(file.size()).asByteBuffer().order(ByteOrder.BIG_ENDIAN);
      source.read(0, bytes);
      Integer codec = CODECS.get(format);
      if (codec == null) {
        Heif.decode(source, frame, painter);
      } else {
        try {
          FrameDecoder.decodeAlone(
              parameters.codec_type(AVMEDIA_TYPE_VIDEO).codec_id(codec), file, frame);
        } catch (BadInputException e) {
          throw tooLarge(bytes.rewind()).orElse(e);
        }
      }
      return format.equals("jpeg")
          ? Orientation.of(frame)
          : OrientationTags.of(format, bytes.rewind());
    } finally {
      av_packet_free(file);
      avcodec_parameters_free(parameters);
    }
  }

  /** FFmpeg does not say whether it was the size that it refused, so Java reads the header. */
  private Optional<BadInputException> tooLarge(ByteBuffer file) {
    Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName(format);
    if (!readers.hasNext()) {
      return Optional.empty();
    }
    ImageReader reader = readers.next();
    try (MemoryCacheImageInputStream in =
        new MemoryCacheImageInputStream(new ByteBufferBackedInputStream(file))) {
      reader.setInput(in, true, true);
      return (long) reader.getWidth(0) * reader.getHeight(0) > Limits.PICTURE_PIXELS
          ? Optional.of(Refusals.largePicture(reader.getWidth(0), reader.getHeight(0)))
          : Optional.empty();
    } catch (IOException | RuntimeException damagedHeader) {
      return Optional.empty();
    } finally {
      reader.dispose();
    }
  }

  @Override
  public void close() {
    av_frame_free(frame);
    painter.close();
  }
}
