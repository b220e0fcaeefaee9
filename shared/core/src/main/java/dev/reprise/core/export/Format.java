package dev.reprise.core.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.SpeakerLine;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.insight.Chapters;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Insights;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** The forms in which a published document is written out. */
public enum Format {
  TXT,
  SRT,
  VTT,
  MD,
  JSON,
  SHOTS,
  CHAPTERS,
  RTTM,
  /** The speaker transcript. */
  LINES;

  public String extension() {
    return switch (this) {
      case SHOTS -> "csv";
      case CHAPTERS -> "chapters.vtt";
      case LINES -> "lines.txt";
      default -> name().toLowerCase(Locale.ROOT);
    };
  }

  /**
   * Writes the part of a document that lies within a span of time, as UTF-8.
   *
   * @throws BadInputException if the document is a text, and this needs times
   */
  public void write(PublishedDocument document, Span within, OutputStream bytes)
      throws IOException {
    if (document.isText() && (this == SRT || this == VTT || this == CHAPTERS || !within.isAll())) {
      throw new BadInputException("a text has no times. Export all of it, as txt, md or json");
    }
    if ((this == RTTM || this == LINES)
        && !document.hasSpeakerOutput()
        && !document.speakers().areChannels()) {
      throw new BadInputException("it has no speakers. Add it again with the output \"speakers\"");
    }
    Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    switch (this) {
      case RTTM -> Rttm.write(document, within, out);
      case LINES -> out.write(SpeakerLine.transcript(document.spoken(within)));
      case TXT -> Prose.writeText(document, within, out);
      case MD -> Prose.writeMarkdown(document, within, out);
      case SRT -> Subtitles.writeSrt(Cue.labelled(document.spoken(within)), out);
      case VTT -> Subtitles.writeVtt(Cue.of(document.spoken(within)), out);
      case SHOTS -> ShotList.write(document, within, out);
      case CHAPTERS -> Subtitles.writeVtt(chapters(document, within), out);
      case JSON -> DocumentJson.write(document, within, bytes);
    }
    out.flush();
  }

  /** The same, in memory. */
  public byte[] bytes(PublishedDocument document, Span within) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      write(document, within, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public String text(PublishedDocument document, Span within) {
    return new String(bytes(document, within), UTF_8);
  }

  private static List<Cue> chapters(PublishedDocument document, Span within) {
    Insights insights = Insights.of(document);
    List<Chapters.Chapter> chapters = insights.chapters();
    if (chapters.isEmpty()) {
      throw new BadInputException("it has no chapters: " + insights.get(Insight.CHAPTERS).absent());
    }
    return chapters.stream()
        .filter(
            chapter ->
                chapter.place().span().start() < within.end()
                    && chapter.place().span().end() > within.start())
        .map(chapter -> Cue.of(chapter.place().span(), chapter.title()))
        .toList();
  }
}
