package dev.reprise.core.export;

import dev.reprise.core.Span;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Speakers;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** NIST's Rich Transcription Time Marked format: a line for each turn, with ten fields. */
final class Rttm {
  private Rttm() {}

  static void write(PublishedDocument document, Span within, Writer out) throws IOException {
    String file = document.manifest().source().stem();
    Speakers speakers = document.speakers();
    for (Diarization.Turn turn : speakers.found().turns()) {
      Span span = turn.span().intersection(within);
      if (span.length() > 0) {
        out.write(
            String.format(
                Locale.ROOT,
                "SPEAKER %s 1 %.3f %.3f <NA> <NA> %s <NA> <NA>\n",
                field(file),
                span.start() / 1e9,
                span.length() / 1e9,
                field(speakers.label(turn.speaker()))));
      }
    }
  }

  private static String field(String text) {
    return text.replaceAll("[\\p{Z}\\p{Cc}]", "_");
  }
}
