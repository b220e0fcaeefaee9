package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_NONE;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_DURATION_FROM_STREAM;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_AUDIO;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_get;
import static org.bytedeco.ffmpeg.global.avutil.av_rescale;

import dev.reprise.core.Limits;
import dev.reprise.core.Times;
import dev.reprise.core.port.SourceBytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionaryEntry;
import org.bytedeco.ffmpeg.avutil.AVRational;
import org.jspecify.annotations.Nullable;

/** Looks at the start of a source, and chooses its tracks. */
final class Survey {
  private static final long USUAL_FRAME_NS = 40_000_000;
  private static final int FRAMES_TO_MEASURE = 100;

  /** A seek lands a little early. */
  private static final long PAST_THE_LIMIT_NS = 30 * Times.SECOND_NS;

  private Survey() {}

  static Contents of(SourceBytes source, @Nullable Integer audioTrack) {
    String format = Sniffer.format(source);
    if (Sniffer.isPicture(format)) {
      return Contents.picture(format);
    }
    Container container = Container.readBy(format).orElseThrow(Refusals::notMedia);
    try (Demuxer demuxer = new Demuxer(source, container, 0)) {
      // Most headers give the size, and then no frame that is too large is ever decoded.
      checkFrames(demuxer);
      demuxer.findStreamInfo();
      checkFrames(demuxer);
      Contents contents = of(demuxer, container, audioTrack);
      checkDeclaredLength(demuxer, contents);
      return contents;
    }
  }

  private static void checkFrames(Demuxer demuxer) {
    best(tracks(demuxer, AVMEDIA_TYPE_VIDEO).stream())
        .map(AVStream::codecpar)
        .filter(video -> (long) video.width() * video.height() > Limits.FRAME_PIXELS)
        .ifPresent(
            video -> {
              throw Refusals.largeFrames(video.width(), video.height());
            });
  }

  /** Saves decoding all of it first. A header may lie, so a packet must bear it out. */
  private static void checkDeclaredLength(Demuxer demuxer, Contents contents) {
    if (demuxer.format().duration() / AV_TIME_BASE <= Refusals.LONGEST_NS / Times.SECOND_NS) {
      return;
    }
    int index = contents.audio() == Contents.NONE ? contents.video() : contents.audio();
    AVStream track = demuxer.format().streams(index);
    long start = hasStarted(track) ? track.start_time() : 0;
    demuxer.keepOnly(index);
    demuxer.seekTime(
        index,
        start + Timestamps.fromNs(Refusals.LONGEST_NS + PAST_THE_LIMIT_NS, track.time_base()));
    if (demuxer.next() && demuxer.packet().pts() != AV_NOPTS_VALUE) {
      Refusals.checkLength(Timestamps.toNs(demuxer.packet().pts() - start, track.time_base()));
    }
  }

  private static Contents of(Demuxer demuxer, Container container, @Nullable Integer audioTrack) {
    List<AVStream> sounds = tracks(demuxer, AVMEDIA_TYPE_AUDIO);
    List<AVStream> videos = tracks(demuxer, AVMEDIA_TYPE_VIDEO);
    Optional<AVStream> video = best(videos.stream());
    int usual =
        best(sounds.stream().filter(Survey::hasDecoder)).map(AVStream::index).orElse(Contents.NONE);
    List<String> notes = new ArrayList<>();
    int audio = audioTrack == null ? usual : chosen(sounds, audioTrack, notes).orElse(usual);
    notes.addAll(leftOut(sounds, audio));
    if (audio == Contents.NONE && video.isEmpty()) {
      throw sounds.isEmpty()
          ? Refusals.nothingPlayable()
          : Refusals.noDecoder(codecName(sounds.get(0)));
    }
    Long othersStartNs =
        Stream.concat(sounds.stream(), videos.stream())
            .filter(track -> track.index() != audio && hasStarted(track))
            .map(track -> Timestamps.toNs(track.start_time(), track.time_base()))
            .min(Comparator.naturalOrder())
            .orElse(null);
    return new Contents(
        container.label(),
        container,
        audio,
        audio == usual ? null : audioTrack,
        audio != Contents.NONE && PacketDecoder.drifts(demuxer.format().streams(audio).codecpar()),
        video.map(AVStream::index).orElse(Contents.NONE),
        demuxer.format().nb_streams(),
        video.map(track -> frameNs(track, container)).orElse(0L),
        othersStartNs,
        declaredNs(demuxer),
        notes);
  }

  /** One choice may be made for a whole folder, so a file that lacks the track is still heard. */
  private static Optional<Integer> chosen(List<AVStream> sounds, int number, List<String> notes) {
    if (number <= sounds.size()) {
      return Optional.of(sounds.get(number - 1)).filter(Survey::hasDecoder).map(AVStream::index);
    }
    if (!sounds.isEmpty()) {
      notes.add("there is no audio track %s, so the default one is used".formatted(number));
    }
    return Optional.empty();
  }

  private static List<AVStream> tracks(Demuxer demuxer, int type) {
    return demuxer.streams().stream()
        .filter(stream -> stream.codecpar().codec_type() == type)
        .filter(stream -> (stream.disposition() & AV_DISPOSITION_ATTACHED_PIC) == 0)
        .toList();
  }

  private static Optional<AVStream> best(Stream<AVStream> tracks) {
    return tracks.min(
        Comparator.comparing(Survey::seemsEmpty)
            .thenComparing(track -> (track.disposition() & AV_DISPOSITION_DEFAULT) == 0)
            .thenComparingInt(track -> track.index()));
  }

  private static boolean seemsEmpty(AVStream track) {
    return !hasStarted(track) && avformat_index_get_entries_count(track) == 0;
  }

  private static boolean hasStarted(AVStream track) {
    return track.start_time() != AV_NOPTS_VALUE;
  }

  private static boolean hasDecoder(AVStream track) {
    return avcodec_find_decoder(track.codecpar().codec_id()) != null;
  }

  private static String codecName(AVStream track) {
    int codec = track.codecpar().codec_id();
    return codec == AV_CODEC_ID_NONE ? "unknown codec" : avcodec_get_name(codec).getString();
  }

  private static long frameNs(AVStream video, Container container) {
    int entries = Math.min(FRAMES_TO_MEASURE, avformat_index_get_entries_count(video));
    if (container == Container.AVI && video.codecpar().video_delay() > 0 && entries > 1) {
      // The declared rate counts empty chunks too, and a track that was copied in has many.
      long[] stamps =
          IntStream.range(0, entries)
              .mapToLong(i -> avformat_index_get_entry(video, i).timestamp())
              .toArray();
      long step =
          IntStream.range(1, entries).mapToLong(i -> stamps[i] - stamps[i - 1]).min().orElseThrow();
      return Timestamps.toNs(step, video.time_base());
    }
    AVRational rate =
        video.avg_frame_rate().num() > 0 ? video.avg_frame_rate() : video.r_frame_rate();
    return rate.num() > 0 ? Times.SECOND_NS * rate.den() / rate.num() : USUAL_FRAME_NS;
  }

  private static long declaredNs(Demuxer demuxer) {
    AVFormatContext format = demuxer.format();
    boolean declared =
        format.duration_estimation_method() == AVFMT_DURATION_FROM_STREAM && format.duration() > 0;
    // Where tracks have lengths, FFmpeg adds their starts, which ASF has counted already.
    return !declared
        ? 0
        : demuxer.streams().stream()
            .filter(track -> track.duration() > 0)
            .mapToLong(track -> Timestamps.toNs(track.duration(), track.time_base()))
            .max()
            .orElse(av_rescale(format.duration(), Times.SECOND_NS, AV_TIME_BASE));
  }

  private static List<String> leftOut(List<AVStream> sounds, int chosen) {
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < sounds.size(); i++) {
      AVStream track = sounds.get(i);
      if (track.index() != chosen) {
        String remedy =
            hasDecoder(track)
                ? "; to use it instead, add the file again with --audio-track " + (i + 1)
                : " because there is no decoder for it; to use it, convert it to AAC";
        notes.add(
            "audio track %s of %s (%s%s) is left out%s"
                .formatted(i + 1, sounds.size(), codecName(track), language(track), remedy));
      }
    }
    return notes;
  }

  private static String language(AVStream track) {
    AVDictionaryEntry tag = av_dict_get(track.metadata(), "language", null, 0);
    String code = tag == null ? "und" : tag.value().getString();
    return code.matches("(?!und)[A-Za-z-]{2,12}") ? ", " + code : "";
  }
}
