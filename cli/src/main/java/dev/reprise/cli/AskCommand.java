package dev.reprise.cli;

import dev.reprise.core.insight.Answer;
import dev.reprise.core.search.Filters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Answer a question from the documents, and cite the moments.")
final class AskCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "QUESTION")
  List<String> words = List.of();

  @Option(
      names = "--in",
      paramLabel = "DOC",
      description = "Only this document, or those below this folder.")
  List<String> documents = new ArrayList<>();

  @Option(names = "--json", description = "Print the answer and its moments as JSON.")
  boolean json;

  private final Session session;

  AskCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    List<Map.Entry<String, String>> filters =
        session.finder().findAll(documents).stream()
            .map(one -> Map.entry(Filters.DOCUMENT, one.id()))
            .toList();
    Answer answer =
        session.library().engine().questions(session.index()).ask(String.join(" ", words), filters);
    Terminal terminal = session.terminal();
    answer.notes().forEach(terminal::error);
    if (json) {
      terminal.json(answer);
      return Main.OK;
    }
    if (answer.text() != null) {
      answer.text().lines().forEach(terminal::line);
      terminal.line("");
    }
    boolean anyCited = answer.moments().stream().anyMatch(Answer.Moment::cited);
    for (Answer.Moment moment : answer.moments()) {
      if (moment.cited() || !anyCited) {
        terminal.line(
            "[%s] %s  %s  %s"
                .formatted(
                    moment.number(),
                    SourceNames.shown(moment.name()),
                    moment.place().label(),
                    moment.text()));
      }
    }
    return Main.OK;
  }
}
