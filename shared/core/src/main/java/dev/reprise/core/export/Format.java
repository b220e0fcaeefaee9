package dev.reprise.core.export;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.SpeakerLine;
import dev.reprise.core.error.BadInputException;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** The forms in which a published document is written out. */
public enum Format {
  TXT,
  SRT,
  VTT,
  MD,
  JSON,
  SHOTS,
  RTTM,
  /** The speaker transcript. */
  LINES;

  public String extension() {
    return this == SHOTS ? "csv" : this == LINES ? "lines.txt" : name().toLowerCase(Locale.ROOT);
  }

  /**
   * Writes the part of a document that lies within a span of time.
   *
   * @throws BadInputException if the document is a text, and this needs times
   */
  public void write(PublishedDocument document, Span within, Writer out) throws IOException {
    if (document.isText() && (this == SRT || this == VTT || !within.equals(Span.ALL))) {
      throw new BadInputException("a text has no times. Export all of it, as txt, md or json");
    }
    if ((this == RTTM || this == LINES)
        && !document.hasSpeakerOutput()
        && !document.speakers().areChannels()) {
      throw new BadInputException("it has no speakers. Add it again with the output \"speakers\"");
    }
    switch (this) {
      case RTTM -> Rttm.write(document, within, out);
      case LINES -> out.write(SpeakerLine.transcript(document.spoken(within)));
      case TXT -> Prose.writeText(document, within, out);
      case MD -> Prose.writeMarkdown(document, within, out);
      case SRT -> Subtitles.writeSrt(Cue.labelled(document.spoken(within)), out);
      case VTT -> Subtitles.writeVtt(Cue.of(document.spoken(within)), out);
      case SHOTS -> ShotList.write(document, within, out);
      case JSON -> DocumentJson.write(document, within, out);
    }
  }
}
