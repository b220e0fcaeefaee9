package dev.reprise.core.export;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** SubRip and WebVTT. Whatever was said stays text in both. */
final class Subtitles {
  /**
   * SubRip has no escapes; this invisible character keeps players from seeing a tag or an arrow.
   */
  static final String WORD_JOINER = "\u2060";

  private Subtitles() {}

  static void writeSrt(List<Cue> cues, Writer out) throws IOException {
    int number = 0;
    for (Cue cue : cues) {
      String text =
          String.join("\n", cue.lines())
              .replace("<", "<" + WORD_JOINER)
              .replace("{", "{" + WORD_JOINER)
              .replace("-->", "--" + WORD_JOINER + ">");
      out.write(++number + "\n" + times(cue, ',') + "\n" + text + "\n\n");
    }
  }

  static void writeVtt(List<Cue> cues, Writer out) throws IOException {
    out.write("WEBVTT\n\n");
    for (Cue cue : cues) {
      String voice = cue.speaker() == null ? "" : "<v " + escaped(cue.speaker()) + ">";
      out.write(times(cue, '.') + "\n" + voice + escaped(String.join("\n", cue.lines())) + "\n\n");
    }
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private static String times(Cue cue, char decimalMark) {
    return time(cue.startMs(), decimalMark) + " --> " + time(cue.endMs(), decimalMark);
  }

  private static String time(long ms, char decimalMark) {
    Duration time = Duration.ofMillis(ms);
    return String.format(
        Locale.ROOT,
        "%02d:%02d:%02d%c%03d",
        time.toHours(),
        time.toMinutesPart(),
        time.toSecondsPart(),
        decimalMark,
        time.toMillisPart());
  }
}
