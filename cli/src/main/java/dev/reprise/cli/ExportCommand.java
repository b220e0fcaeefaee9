package dev.reprise.cli;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.engine.Reader;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.export.Format;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write out documents as text, subtitles, Markdown or JSON.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "DOC",
      description = "A folder stands for all the documents below it.")
  List<String> typed = List.of();

  @Option(
      names = {"-f", "--format"},
      paramLabel = "FORMAT",
      description = "txt (the default), srt, vtt, md, json, shots, chapters, rttm or lines.")
  Format format = Format.TXT;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Write a file for each document, and print its path.")
  @Nullable Path out;

  @Option(names = "--force", description = "Replace files in that folder that hold something else.")
  boolean force;

  @Option(
      names = "--from",
      paramLabel = "T",
      description = "Begin at this time, such as 90s or 1:30.")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "T", description = "End at this time.")
  @Nullable String to;

  @Option(
      names = "--revision",
      paramLabel = "N",
      description = "A pinned revision, in place of the published one.")
  @Nullable Long revision;

  private final Session session;

  ExportCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Span within = Times.typedSpan(from, to);
    List<Document> documents = session.finder().findAll(typed);
    if (out == null
        && documents.size() > 1
        && Set.of(Format.SRT, Format.VTT, Format.SHOTS, Format.CHAPTERS).contains(format)) {
      throw new RefusedException(
          (format == Format.SRT || format == Format.VTT ? "subtitles" : Words.of(format))
              + " of several documents need a file each. Give --out FOLDER");
    }
    ExportFolder folder = out == null ? null : new ExportFolder(session, out, documents, force);
    int status = Main.OK;
    for (Document document : documents) {
      try {
        export(document, within, folder);
      } catch (RepriseException e) {
        session.terminal().error(SourceNames.shown(document.name()) + ": " + Reasons.explain(e));
        status = Main.FAILED;
      }
    }
    return status;
  }

  private void export(Document document, Span within, @Nullable ExportFolder folder) {
    PublishedDocument published = open(document);
    try {
      if (folder == null) {
        format.write(published, within, session.terminal().results());
      } else {
        session.terminal().line(folder.write(document, published, format, within).toString());
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("write to " + out, e);
    }
    if (published.wording().filter(output -> output.coverage().failed() > 0).isPresent()) {
      session
          .terminal()
          .error(
              SourceNames.shown(document.name())
                  + ": some windows failed, and are left out. See `reprise status` on it");
    }
  }

  private PublishedDocument open(Document document) {
    Reader reader = session.reader();
    if (revision == null) {
      return reader
          .open(document)
          .orElseThrow(
              () ->
                  new BadInputException(
                      "it is "
                          + Words.of(document.state())
                          + ", with nothing published. See `reprise status` on it"));
    }
    return document.pins().stream()
        .filter(pin -> Objects.equals(pin.revision(), revision))
        .findFirst()
        .map(reader::open)
        .orElseThrow(
            () ->
                new BadInputException(
                    "its revision "
                        + revision
                        + " is not pinned. `reprise status` on it lists those that are"));
  }
}
