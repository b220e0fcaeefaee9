package dev.reprise.core.insight;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbered lines in a prompt, and the numbers in square brackets by which a reply cites them. */
public final class Citations {
  private static final Pattern CITATION = Pattern.compile(" ?\\[(\\d{1,6}(?:, ?\\d{1,6}){0,20})]");

  private Citations() {}

  public static String numbered(List<String> lines) {
    return IntStream.range(0, lines.size())
        .mapToObj(i -> "[" + (i + 1) + "] " + lines.get(i))
        .collect(Collectors.joining("\n"));
  }

  /** The numbers from 1 to {@code count} that a reply cites, in the order that it does. */
  public static List<Integer> in(String reply, int count) {
    return CITATION
        .matcher(reply)
        .results()
        .flatMap(citation -> Stream.of(citation.group(1).split(", ?")))
        .map(Integer::valueOf)
        .filter(number -> number >= 1 && number <= count)
        .distinct()
        .toList();
  }

  /** The reply without its citations of lines that it was never shown. */
  public static String keepingOnly(int count, String reply) {
    return CITATION
        .matcher(reply)
        .replaceAll(
            citation ->
                in(citation.group(), count).stream()
                    .map(number -> " [" + number + "]")
                    .collect(Collectors.joining()))
        .strip();
  }
}
