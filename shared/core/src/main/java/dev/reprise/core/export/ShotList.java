package dev.reprise.core.export;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Medium;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The shots as CSV, in seconds. */
final class ShotList {
  private ShotList() {}

  static void write(PublishedDocument document, Span within, Writer out) throws IOException {
    if (!document.manifest().content().has(Medium.PICTURE)) {
      throw new BadInputException("only a video has shots. Export this as txt, md or json");
    }
    out.write("start,end\n");
    for (Span shot : document.shots(within)) {
      out.write(seconds(shot.start()) + "," + seconds(shot.end()) + "\n");
    }
  }

  private static String seconds(long ns) {
    return BigDecimal.valueOf(ns, 9).setScale(3, RoundingMode.HALF_UP).toPlainString();
  }
}
