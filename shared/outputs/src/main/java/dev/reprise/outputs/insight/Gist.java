package dev.reprise.outputs.insight;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Picks the lines that stand for many. Each pick brings the sum of those picked nearest in
 * direction to the sum of all, so every topic gets its share and none is repeated.
 */
final class Gist {
  private static final int RAMBLING_CHARS = 200;

  private Gist() {}

  /** At most so many lines and characters, but at least one line, in their own order. */
  static List<Script.Line> of(List<Script.Line> lines, int mostLines, int mostChars) {
    float[] whole = Sums.unit(Sums.of(lines));
    double[] towardsWhole =
        lines.stream().mapToDouble(line -> Sums.dot(line.vector(), whole)).toArray();
    double[] towardsPicked = new double[lines.size()];
    SortedSet<Integer> picked = new TreeSet<>();
    Set<String> said = new HashSet<>();
    double reach = 0;
    double squaredLength = 0;
    int room = mostChars;
    while (picked.size() < mostLines) {
      int best = -1;
      double bestScore = Double.NEGATIVE_INFINITY;
      for (int i = 0; i < lines.size(); i++) {
        Script.Line line = lines.get(i);
        double cosine =
            (reach + towardsWhole[i])
                / Math.sqrt(Math.max(1e-6, squaredLength + 2 * towardsPicked[i] + 1));
        double score = cosine * fitness(line);
        if (score > bestScore
            && (picked.isEmpty() || line.text().length() <= room)
            && !said.contains(line.text())) {
          best = i;
          bestScore = score;
        }
      }
      if (best < 0) {
        break;
      }
      Script.Line pick = lines.get(best);
      picked.add(best);
      said.add(pick.text());
      room -= pick.text().length();
      reach += towardsWhole[best];
      squaredLength += 2 * towardsPicked[best] + 1;
      for (int i = 0; i < lines.size(); i++) {
        towardsPicked[i] += Sums.dot(lines.get(i).vector(), pick.vector());
      }
    }
    return picked.stream().map(lines::get).toList();
  }

  /** As much of some lines as fits a prompt: all of them, if they do. */
  static List<Script.Line> excerpt(List<Script.Line> lines, int mostChars) {
    return lines.stream().mapToLong(line -> line.text().length()).sum() <= mostChars
        ? lines
        : of(lines, lines.size(), mostChars);
  }

  /** A fragment, a remark of a few words or a rambling sentence reads badly by itself. */
  private static double fitness(Script.Line line) {
    boolean fragment = Character.isLowerCase(line.text().codePointAt(0));
    return (0.7 + 0.3 * line.weight())
        * (fragment ? 0.9 : 1)
        * (line.text().length() > RAMBLING_CHARS ? 0.9 : 1);
  }
}
