package dev.reprise.cli;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import dev.reprise.core.export.Format;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print a document's status, and its sentences with their times.")
final class ShowCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DOC")
  String typed = "";

  private final Session session;

  ShowCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    Terminal terminal = session.terminal();
    Document document = session.finder().find(typed);
    Words.details(session.reader().status(document.id()).orElseThrow()).forEach(terminal::line);
    PublishedDocument published = session.reader().open(document).orElse(null);
    if (published == null) {
      return Main.OK;
    }
    terminal.line("");
    if (published.isText()) {
      StringWriter text = new StringWriter();
      Format.TXT.write(published, Span.ALL, text);
      text.toString().replace("\t", "    ").lines().forEach(terminal::line);
    }
    for (List<Token> sentence : Sentences.of(published.spoken(Span.ALL))) {
      terminal.line(
          "%8s  %s".formatted(Times.clock(sentence.get(0).span().start()), Token.line(sentence)));
    }
    return Main.OK;
  }
}
