package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.AV_STREAM_GROUP_PARAMS_TILE_GRID;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;

import dev.reprise.core.Limits;
import dev.reprise.core.output.Picture;
import dev.reprise.core.port.SourceBytes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avformat.AVStreamGroup;
import org.bytedeco.ffmpeg.avformat.AVStreamGroupTileGrid;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Decodes the primary picture of a HEIC or AVIF file, which a camera stores as a grid of tiles. */
final class Heif {
  private Heif() {}

  static void decode(SourceBytes source, AVFrame into, Painter painter) {
    try (Demuxer demuxer = new Demuxer(source, Container.MP4, 0)) {
      AVFormatContext format = demuxer.format();
      for (int i = 0; i < format.nb_stream_groups(); i++) {
        AVStreamGroup group = format.stream_groups(i);
        if (group.type() == AV_STREAM_GROUP_PARAMS_TILE_GRID && isPrimary(group.disposition())) {
          assemble(demuxer, group, into, painter);
          return;
        }
      }
      AVStream primary =
          demuxer.streams().stream()
              .min(Comparator.comparing(stream -> !isPrimary(stream.disposition())))
              .orElseThrow(Refusals::unreadablePicture);
      demuxer.keepOnly(primary.index());
      if (!demuxer.next()) {
        throw Refusals.unreadablePicture();
      }
      FrameDecoder.decodeAlone(primary.codecpar(), demuxer.packet(), into);
    }
  }

  private static boolean isPrimary(int disposition) {
    return (disposition & AV_DISPOSITION_DEFAULT) != 0;
  }

  /** Tiles are all of one size, and listed row by row. */
  private static void assemble(
      Demuxer demuxer, AVStreamGroup group, AVFrame into, Painter painter) {
    AVStreamGroupTileGrid grid = group.params_tile_grid();
    if ((long) grid.width() * grid.height() > Limits.PICTURE_PIXELS) {
      throw Refusals.largePicture(grid.width(), grid.height());
    }
    Rasters.allocate(into, AV_PIX_FMT_RGB24, grid.width(), grid.height());
    Map<Integer, Integer> places = new HashMap<>();
    for (int place = 0; place < group.nb_streams(); place++) {
      places.put(group.streams(place).index(), place);
    }
    AVFrame frame = av_frame_alloc();
    try {
      while (!places.isEmpty() && demuxer.next()) {
        Integer place = places.remove(demuxer.packet().stream_index());
        if (place != null) {
          FrameDecoder.decodeAlone(group.streams(place).codecpar(), demuxer.packet(), frame);
          Picture tile = painter.paint(frame, Orientation.UPRIGHT, Integer.MAX_VALUE);
          int columns = Math.max(1, grid.coded_width() / tile.width());
          Rasters.lay(
              tile,
              into,
              place % columns * tile.width() - grid.horizontal_offset(),
              place / columns * tile.height() - grid.vertical_offset());
        }
      }
    } finally {
      av_frame_free(frame);
    }
    if (!places.isEmpty() || group.nb_streams() != grid.nb_tiles()) {
      throw Refusals.unreadablePicture();
    }
  }
}
