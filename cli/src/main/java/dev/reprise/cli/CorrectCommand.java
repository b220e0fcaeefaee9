package dev.reprise.cli;

import dev.reprise.core.engine.Editor;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.export.SubtitleReader;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Correct a transcript from its edited subtitles.")
final class CorrectCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DOC")
  String typed = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "SRT or VTT.")
  @Nullable Path file;

  @Option(names = "--undo", description = "Drop all the document's corrections.")
  boolean undo;

  private final Session session;

  CorrectCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (undo == (file != null)) {
      throw new RefusedException("give either an SRT or VTT file, or --undo");
    }
    Document document = session.finder().find(typed);
    String name = SourceNames.shown(document.name());
    Editor editor = session.library().engine().editor();
    int places;
    try {
      places =
          file == null
              ? editor.dropCorrections(document.id())
              : editor.correct(document.id(), read(file));
    } catch (BadInputException e) {
      session.terminal().error(name + ": " + Reasons.explain(e));
      return Main.FAILED;
    }
    int status = Watch.quietly(session, List.of(document.id()));
    String done = (undo ? "restored " : "corrected ") + Words.counted(places, "place");
    session.terminal().line((places == 0 ? "unchanged" : done) + "  " + name);
    return status;
  }

  private static byte[] read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(SubtitleReader.MOST_BYTES + 1);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ". Check the path", e);
    }
  }
}
