package dev.reprise.cli;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_ERROR;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.setLogCallback;

import dev.reprise.media.FfmpegReader;
import java.util.Arrays;
import org.bytedeco.ffmpeg.avutil.LogCallback;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * The program, but with a PCM decoder that writes to a wild address when it meets half a sample.
 * With the system property {@code loops}, it never returns instead.
 */
public final class CrashingDecoder extends LogCallback {
  /** Held, as native code refers to it only weakly. */
  private static final CrashingDecoder LISTENER = new CrashingDecoder();

  private static final class Wild extends Pointer {
    Wild() {
      address = 8;
    }
  }

  @Override
  public void call(int level, BytePointer message) {
    if (message.getString().contains("Invalid PCM packet")) {
      synchronized (Report.TELLING) {
        while (Boolean.getBoolean("loops")) {
          // Only from now on, as a sound decoder on a busy machine can take as long.
          System.setProperty("reprise.patience.ms", "250");
        }
        Pointer.memset(new Wild(), 0, 1);
      }
    }
  }

  /** The first argument is the main class that the start script names. */
  public static void main(String[] args) {
    FfmpegReader.preload();
    av_log_set_level(AV_LOG_ERROR);
    setLogCallback(LISTENER);
    Main.main(Arrays.copyOfRange(args, 1, args.length));
  }
}
