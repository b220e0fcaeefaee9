package dev.reprise.core.state;

import java.util.List;
import java.util.stream.Stream;

/** The earliest problems, a line each, up to a cap; {@code cut} says that there were more. */
public record Problems(List<String> lines, boolean cut) {
  public static final Problems NONE = new Problems(List.of(), false);

  private static final int MAX_LINES = 8;
  private static final int MAX_LINE_CHARS = 400;

  public Problems plus(String problem) {
    String line = problem.substring(0, Math.min(problem.length(), MAX_LINE_CHARS));
    if (lines.contains(line)) {
      return this;
    }
    return lines.size() == MAX_LINES
        ? new Problems(lines, true)
        : new Problems(Stream.concat(lines.stream(), Stream.of(line)).toList(), cut);
  }

  public Problems plus(Problems more) {
    Problems all = new Problems(lines, cut || more.cut);
    for (String line : more.lines) {
      all = all.plus(line);
    }
    return all;
  }
}
