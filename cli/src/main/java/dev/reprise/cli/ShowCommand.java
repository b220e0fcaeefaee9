package dev.reprise.cli;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.SpeakerLine;
import dev.reprise.core.document.Token;
import dev.reprise.core.export.Format;
import dev.reprise.core.insight.Chapters;
import dev.reprise.core.insight.Insights;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Print a document's status, summary and chapters, and its sentences with their times.")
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
    Insights insights = Insights.of(published);
    insights
        .summary()
        .ifPresent(summary -> section("Summary", summary.writtenBy(), List.of(summary.text())));
    if (!insights.chapters().isEmpty()) {
      section("Chapters", null, insights.chapters().stream().map(ShowCommand::line).toList());
    }
    terminal.line("");
    if (insights.summary().isPresent() || !insights.chapters().isEmpty()) {
      terminal.line(published.isText() ? "Text" : "Transcript");
    }
    if (published.isText()) {
      Format.TXT.text(published, Span.ALL).replace("\t", "    ").lines().forEach(terminal::line);
    }
    for (List<Token> sentence : Sentences.of(published.spoken(Span.ALL))) {
      String said =
          sentence.get(0).by() == null
              ? Token.line(sentence)
              : SpeakerLine.line(sentence).written();
      terminal.line("%8s  %s".formatted(Times.clock(sentence.get(0).span().start()), said));
    }
    return Main.OK;
  }

  private void section(String title, @Nullable String writtenBy, List<String> lines) {
    session.terminal().line("");
    session.terminal().line(title + (writtenBy == null ? "" : ", written by " + writtenBy));
    lines.forEach(session.terminal()::line);
  }

  private static String line(Chapters.Chapter chapter) {
    String keywords = chapter.keywords().stream().limit(3).collect(Collectors.joining(", "));
    return "%8s  %s%s"
        .formatted(
            chapter.place().label(),
            chapter.title(),
            keywords.isEmpty() ? "" : "  (" + keywords + ")");
  }
}
