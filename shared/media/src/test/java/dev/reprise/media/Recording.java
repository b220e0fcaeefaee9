package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_output_context2;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;

import dev.reprise.core.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.jspecify.annotations.Nullable;

/** Describes a media file, and writes it through FFmpeg's encoders. */
final class Recording {
  /** A track of sound. Its signal is a function of the channel and the time in seconds. */
  static final class Track {
    final String encoder;
    final int rate;
    int channels = 1;
    double start;
    double seconds = 13;
    double gapFrom;
    double gapTo;
    boolean isDefault;
    DoubleBinaryOperator signal = (channel, time) -> tone(time);

    Track(String encoder, int rate) {
      this.encoder = encoder;
      this.rate = rate;
    }
  }

  private final String muxer;
  private final List<Track> tracks = new ArrayList<>();
  private String options = "";
  private @Nullable Film film;

  Recording(String muxer) {
    this.muxer = muxer;
  }

  /** A tone that wanders between 200 and 600 Hz, so that a shifted copy does not match it. */
  static double tone(double seconds) {
    return 0.4 * Math.sin(2 * Math.PI * (400 * seconds + 200 * Math.sin(seconds)));
  }

  Recording audio(String encoder, int rate) {
    return audio(encoder, rate, track -> {});
  }

  Recording audio(String encoder, int rate, Consumer<Track> settings) {
    Track track = new Track(encoder, rate);
    settings.accept(track);
    tracks.add(track);
    return this;
  }

  /** Of noise, which takes many bytes. */
  Recording video(double seconds) {
    return video(
        new Film(
            muxer.equals("flv") ? "flv" : "mpeg4",
            (int) Math.round(seconds * Times.SECOND_NS / Film.FRAME_NS),
            frame -> {
              Random random = new Random(frame);
              return Film.picture(128, 128, (x, y) -> random.nextInt());
            }));
  }

  Recording video(Film film) {
    this.film = film;
    return this;
  }

  /** For the muxer and the encoders, as {@code name=value:name=value}. */
  Recording options(String options) {
    this.options = options;
    return this;
  }

  byte[] bytes() {
    Natives.load();
    try {
      Path file = Files.createTempFile("recording", null);
      try {
        write(file.toString());
        return Files.readAllBytes(file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(String file) {
    AVFormatContext output = new AVFormatContext(null);
    Encoder.check(avformat_alloc_output_context2(output, null, muxer, file));
    List<Encoder> encoders = new ArrayList<>();
    if (film != null) {
      encoders.add(Encoder.video(output, film, options));
    }
    tracks.forEach(track -> encoders.add(Encoder.audio(output, track, options)));
    AVIOContext io = new AVIOContext(null);
    Encoder.check(avio_open(io, file, AVIO_FLAG_WRITE));
    output.pb(io);
    // Fixed serial numbers and track ids, so that every run tests the same bytes.
    output.flags(output.flags() | AVFormatContext.AVFMT_FLAG_BITEXACT);
    AVDictionary settings = Encoder.dictionary(options);
    Encoder.check(avformat_write_header(output, settings));
    av_dict_free(settings);
    while (!encoders.isEmpty()) {
      Encoder earliest = Collections.min(encoders, Comparator.comparingDouble(Encoder::seconds));
      if (!earliest.writeFrame()) {
        encoders.remove(earliest);
      }
    }
    Encoder.check(av_write_trailer(output));
    avio_close(io);
    avformat_free_context(output);
  }
}
