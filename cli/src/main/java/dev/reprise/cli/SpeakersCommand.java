package dev.reprise.cli;

import dev.reprise.core.Times;
import dev.reprise.core.document.Speaker;
import dev.reprise.core.engine.Cast;
import dev.reprise.core.engine.Editor;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List a document's speakers or name them. With no DOC, list the known voices.")
final class SpeakersCommand implements Callable<Integer> {
  @Parameters(index = "0", arity = "0..1", paramLabel = "DOC")
  @Nullable String typed;

  @Parameters(index = "1..*", paramLabel = "NAME", description = "One for each speaker, in order.")
  List<String> names = List.of();

  @Option(
      names = "--result",
      paramLabel = "ID",
      description = "The speakers that the names are for. By default, those last listed here.")
  @Nullable String result;

  @Option(
      names = "--forget",
      paramLabel = "NAME",
      description = "Take a name and its voice out of every document.")
  @Nullable String forget;

  @Option(names = "--json", description = "Print the list as JSON.")
  boolean json;

  private final Session session;
  private final Terminal terminal;

  SpeakersCommand(Session session) {
    this.session = session;
    terminal = session.terminal();
  }

  @Override
  public Integer call() throws InterruptedException {
    if (forget != null && typed != null) {
      throw new RefusedException("--forget works on all documents. Leave out DOC");
    }
    Editor editor = session.library().engine().editor();
    if (typed == null) {
      return forget == null ? listKnown(editor) : forget(editor, forget);
    }
    Document document = session.finder().find(typed);
    try {
      return names.isEmpty() ? list(editor, document) : confirm(editor, document);
    } catch (BadInputException e) {
      terminal.error(SourceNames.shown(document.name()) + ": " + Reasons.explain(e));
      return Main.FAILED;
    }
  }

  private int listKnown(Editor editor) {
    List<Editor.KnownVoice> voices = editor.knownVoices();
    if (json) {
      terminal.json(Map.of("voices", voices));
    } else if (voices.isEmpty()) {
      terminal.note("no voice has been named. `reprise speakers DOC` lists a document's");
    } else {
      for (Editor.KnownVoice voice : voices) {
        terminal.line(voice.name() + "  " + Words.counted(voice.documents().size(), "document"));
      }
    }
    return Main.OK;
  }

  private int forget(Editor editor, String name) throws InterruptedException {
    List<String> ids = editor.forget(name);
    int status = Watch.quietly(session, ids);
    session.library().expunge();
    terminal.line("forgot " + name + " in " + Words.counted(ids.size(), "document"));
    return status;
  }

  private int list(Editor editor, Document document) {
    Cast cast = editor.speakers(document.id());
    remember(document, cast);
    print(cast);
    if (cast.speakers().isEmpty()) {
      terminal.note("no speakers are known in it. `reprise add --with speakers` looks for them");
    } else if (!json && !cast.confirmed()) {
      terminal.note("To name them, run this again with a name for each, in order");
    }
    return Main.OK;
  }

  private int confirm(Editor editor, Document document) throws InterruptedException {
    String seen =
        result != null
            ? result
            : lastListed(document).orElseGet(() -> editor.speakers(document.id()).result());
    editor.confirm(document.id(), seen, names);
    int status = Watch.quietly(session, List.of(document.id()));
    print(editor.speakers(document.id()));
    return status;
  }

  private void print(Cast cast) {
    if (json) {
      terminal.json(cast);
      return;
    }
    for (Cast.Member member : cast.speakers()) {
      Speaker speaker = member.speaker();
      List<String> facts = new ArrayList<>();
      facts.add(Times.clock(speaker.talkNs()) + " in " + Words.counted(speaker.turns(), "turn"));
      Optional.ofNullable(speaker.wordsPerMinute())
          .ifPresent(pace -> facts.add(pace + " words a minute"));
      Optional.ofNullable(speaker.pitchHz()).ifPresent(pitch -> facts.add(pitch + " Hz"));
      String suggestion =
          member.suggestion() == null ? "" : "  (suggested: " + member.suggestion().name() + ")";
      terminal.line(
          speaker.number() + "  " + speaker.label() + suggestion + "  " + String.join(", ", facts));
      if (member.line() != null) {
        terminal.line(
            "%8s  %s".formatted(Times.clock(member.line().startNs()), member.line().text()));
      }
    }
  }

  /** Names that are typed later are for the speakers that were seen now. */
  private void remember(Document document, Cast cast) {
    Path note = note(document);
    try {
      Files.createDirectories(note.getParent());
      Files.writeString(note, cast.result());
    } catch (IOException e) {
      throw OutageException.ofDisk("write " + note, e);
    }
  }

  private Optional<String> lastListed(Document document) {
    Path note = note(document);
    try {
      return Files.exists(note) ? Optional.of(Files.readString(note)) : Optional.empty();
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + note, e);
    }
  }

  private Path note(Document document) {
    return session.home().resolve("listed").resolve(document.id());
  }
}
