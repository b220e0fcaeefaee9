package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;

import org.bytedeco.javacpp.Loader;

/** Loads FFmpeg once. Call it before touching any other class of the bindings. */
final class Natives {
  private static boolean loaded;

  private Natives() {}

  static synchronized void load() {
    if (loaded) {
      return;
    }
    // JavaCPP otherwise refuses to allocate once the process, models included, outgrows the heap.
    System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    av_log_set_level(AV_LOG_QUIET);
    Loader.load(org.bytedeco.ffmpeg.global.avformat.class);
    Loader.load(org.bytedeco.ffmpeg.global.swscale.class);
    loaded = true;
  }
}
