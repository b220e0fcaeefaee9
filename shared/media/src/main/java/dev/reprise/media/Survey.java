package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_NONE;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_DURATION_FROM_STREAM;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_AUDIO;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_get;
import static org.bytedeco.ffmpeg.global.avutil.av_rescale;

import dev.reprise.core.port.SourceBytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionaryEntry;
import org.bytedeco.ffmpeg.avutil.AVRational;

/** Looks at the start of a source, and chooses its tracks. */
final class Survey {
  private static final long USUAL_FRAME_NS = 40_000_000;

  private Survey() {}

  static Contents of(SourceBytes source) {
    String format = Sniffer.format(source);
    if (Sniffer.isPicture(format)) {
      return Contents.picture(format);
    }
    Container container = Container.readBy(format).orElseThrow(Refusals::notMedia);
    try (Demuxer demuxer = new Demuxer(source, container, 0)) {
      demuxer.findStreamInfo();
      return of(demuxer, container);
    }
  }

  private static Contents of(Demuxer demuxer, Container container) {
    List<AVStream> sounds = tracks(demuxer, AVMEDIA_TYPE_AUDIO);
    List<AVStream> videos = tracks(demuxer, AVMEDIA_TYPE_VIDEO);
    Optional<AVStream> video = best(videos.stream());
    int audio =
        best(sounds.stream().filter(Survey::hasDecoder)).map(AVStream::index).orElse(Contents.NONE);
    if (audio == Contents.NONE && video.isEmpty()) {
      throw sounds.isEmpty()
          ? Refusals.nothingPlayable()
          : Refusals.noDecoder(codecName(sounds.get(0)));
    }
    Long othersStartNs =
        Stream.concat(sounds.stream(), videos.stream())
            .filter(track -> track.index() != audio && hasStarted(track))
            .map(track -> Times.toNs(track.start_time(), track.time_base()))
            .min(Comparator.naturalOrder())
            .orElse(null);
    return new Contents(
        container.label(),
        container,
        audio,
        video.map(AVStream::index).orElse(Contents.NONE),
        demuxer.format().nb_streams(),
        video.map(Survey::frameNs).orElse(0L),
        othersStartNs,
        declaredNs(demuxer.format()),
        leftOut(sounds, audio));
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

  private static long frameNs(AVStream video) {
    AVRational rate =
        video.avg_frame_rate().num() > 0 ? video.avg_frame_rate() : video.r_frame_rate();
    return rate.num() > 0 ? Times.SECOND_NS * rate.den() / rate.num() : USUAL_FRAME_NS;
  }

  private static long declaredNs(AVFormatContext format) {
    boolean declared =
        format.duration_estimation_method() == AVFMT_DURATION_FROM_STREAM && format.duration() > 0;
    return declared ? av_rescale(format.duration(), Times.SECOND_NS, AV_TIME_BASE) : 0;
  }

  private static List<String> leftOut(List<AVStream> sounds, int chosen) {
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < sounds.size(); i++) {
      AVStream track = sounds.get(i);
      if (track.index() != chosen) {
        String remedy =
            hasDecoder(track)
                ? "; to use it, make it the default track or save it as a file of its own"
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
