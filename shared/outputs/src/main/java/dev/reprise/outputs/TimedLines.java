package dev.reprise.outputs;

import static dev.reprise.outputs.Rounding.rounded;

import dev.reprise.core.Span;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Seen.Line;
import dev.reprise.inference.vision.Found;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Merges the same text in following frames into one line, as the clearest frame shows it. */
final class TimedLines {
  /** Spaces and marks are what differs most often between two readings of one line. */
  private static final Pattern IGNORED = Pattern.compile("[\\s\\p{P}]+");

  private final List<Line> lines = new ArrayList<>();
  private Map<String, Deque<Integer>> shown = Map.of();

  /** Takes the next frame's lines, and the span that it stands for. */
  void add(Span span, List<Found> frame) {
    Map<String, Deque<Integer>> stillShown = new HashMap<>();
    for (Found found : frame) {
      String key = IGNORED.matcher(found.text()).replaceAll("").toLowerCase(Locale.ROOT);
      Integer index = shown.getOrDefault(key, new ArrayDeque<>()).poll();
      Line read =
          new Line(
              found.text(),
              rounded(found.score()),
              PictureKind.corners(found.box()),
              span.start(),
              span.end());
      if (index == null) {
        index = lines.size();
        lines.add(read);
      } else {
        Line earlier = lines.get(index);
        Line best = read.score() > earlier.score() ? read : earlier;
        lines.set(
            index, new Line(best.text(), best.score(), best.box(), earlier.startNs(), span.end()));
      }
      stillShown.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(index);
    }
    shown = stillShown;
  }

  Seen.Writing writing() {
    return new Seen.Writing(List.copyOf(lines));
  }
}
