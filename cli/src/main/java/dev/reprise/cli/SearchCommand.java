package dev.reprise.cli;

import dev.reprise.core.Times;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.search.Filters;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchQuery;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Find moments by their words and their meaning, or by a similar picture.",
    footer = "%nAll filters must hold. One that is given twice takes either value.")
final class SearchCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..*",
      paramLabel = "TEXT",
      description = "Words in double quotes must occur, in that order: '\"sea wall\" repairs'.")
  List<String> words = List.of();

  @Option(names = "--like", paramLabel = "PICTURE", description = "Find shots that look like it.")
  @Nullable Path like;

  @Option(names = "--json", description = "Print the hits as JSON.")
  boolean json;

  private final Session session;
  private final List<Map.Entry<String, String>> parameters = new ArrayList<>();

  @Option(
      names = "--in",
      paramLabel = "DOC",
      description = "Only this document, or those below this folder.")
  List<String> documents = new ArrayList<>();

  @Option(names = "--prefix", paramLabel = "PATH", description = "Only names that begin so.")
  List<String> prefixes = new ArrayList<>();

  @Option(names = "--speaker", paramLabel = "NAME", description = "A name, or \"Speaker 2\".")
  List<String> speakers = new ArrayList<>();

  @Option(names = "--object", paramLabel = "NAME", description = "While this is in the picture.")
  List<String> objects = new ArrayList<>();

  @Option(names = "--label", paramLabel = "NAME", description = "Where this label was given.")
  List<String> labels = new ArrayList<>();

  @Option(names = "--type", paramLabel = "TYPE", description = "audio, video, picture or text.")
  List<String> types = new ArrayList<>();

  @Option(names = "--meta", paramLabel = "KEY=VALUE", description = "An S3 object's metadata.")
  List<String> metadata = new ArrayList<>();

  SearchCommand(Session session) {
    this.session = session;
  }

  @Option(names = "--from", paramLabel = "TIME", description = "Such as 90, 1m30s or 1:30.")
  void from(String time) {
    give("from", time);
  }

  @Option(names = "--to", paramLabel = "TIME", description = "Only moments before this.")
  void to(String time) {
    give("to", time);
  }

  @Option(names = "--people", paramLabel = "N", description = "In the picture: 2, 2+ or 2-4.")
  void people(String range) {
    give("people", range);
  }

  @Option(names = "--min-score", paramLabel = "SCORE", description = "From 0 to 1.")
  void minScore(String score) {
    give("min_score", score);
  }

  @Option(
      names = "--vector",
      paramLabel = "NAME",
      description =
          "combined (the default), speech, writing, description, people, actions, objects or"
              + " picture.")
  void vector(String name) {
    give("vector", name);
  }

  @Option(names = "--by", paramLabel = "WHAT", description = "words, meaning or both (default).")
  void by(String what) {
    give("by", what);
  }

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "The most hits to print (default: 10).")
  void limit(String count) {
    give("limit", count);
  }

  @Option(names = "--offset", paramLabel = "N", description = "Pass over so many hits first.")
  void offset(String count) {
    give("offset", count);
  }

  @Option(names = "--full", description = "Add each hit's score, speakers, objects and labels.")
  void full(boolean full) {
    give("detail", full ? "full" : "brief");
  }

  private void give(String name, String value) {
    parameters.add(Map.entry(name, value));
  }

  @Override
  public Integer call() {
    SearchQuery query = query();
    Results found = session.index().find(query);
    Terminal terminal = session.terminal();
    found.notes().forEach(terminal::error);
    if (json) {
      terminal.json(found);
      return Main.OK;
    }
    if (found.hits().isEmpty()) {
      terminal.note("Nothing found.");
    }
    found.hits().forEach(this::print);
    return Main.OK;
  }

  private SearchQuery query() {
    speakers.forEach(name -> give(Filters.SPEAKER, name));
    objects.forEach(name -> give(Filters.OBJECT, name));
    labels.forEach(name -> give(Filters.LABEL, name));
    types.forEach(name -> give(Filters.TYPE, name));
    for (String pair : metadata) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
        throw new RefusedException("give --meta a key and a value, as in --meta team=sales");
      }
      give(Filters.METADATA + parts[0], parts[1]);
    }
    prefixes.forEach(typed -> give(Filters.PREFIX, prefix(typed)));
    if (!documents.isEmpty()) {
      session.finder().findAll(documents).forEach(one -> give(Filters.DOCUMENT, one.id()));
    }
    if (like == null) {
      return SearchQuery.ofText(String.join(" ", words), parameters);
    }
    if (!words.isEmpty()) {
      throw new RefusedException("search by a text or by a picture, not by both");
    }
    try (InputStream file = Files.newInputStream(like)) {
      return SearchQuery.ofPicture(file.readNBytes(SearchQuery.MAX_PICTURE_BYTES + 1), parameters);
    } catch (IOException e) {
      throw new RefusedException(
          "cannot read %s: %s. Give --like a picture's file".formatted(like, Reasons.of(e)), e);
    }
  }

  private String prefix(String typed) {
    String name = session.library().nameOf(typed);
    return typed.endsWith("/") && !name.endsWith("/") ? name + "/" : name;
  }

  private void print(Hit hit) {
    String place = hit.startByte() == null ? Times.clock(hit.startNs()) : "byte " + hit.startByte();
    session
        .terminal()
        .line((SourceNames.shown(hit.name()) + "  " + place + "  " + hit.text()).stripTrailing());
    Hit.Details details = hit.details();
    if (details != null) {
      Stream<String> facts =
          Stream.of(
                  List.of(String.format(Locale.ROOT, "score %.2f", hit.score())),
                  details.speakers(),
                  details.objects(),
                  details.labels())
              .flatMap(List::stream);
      session.terminal().line(facts.collect(Collectors.joining("; ", "    ", "")));
    }
  }
}
