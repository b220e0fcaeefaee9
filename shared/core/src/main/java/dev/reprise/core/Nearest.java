package dev.reprise.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Helps with a misspelt name. */
public final class Nearest {
  private Nearest() {}

  /** A sentence that offers the nearest known name, or all of them when none is near. */
  public static String hint(String typed, Collection<String> known) {
    return of(typed, known)
        .map(name -> "Did you mean \"" + name + "\"?")
        .orElseGet(() -> "Choose from: " + String.join(", ", new TreeSet<>(known)));
  }

  /** The nearest known name, if any is near. */
  public static Optional<String> of(String typed, Collection<String> known) {
    return known.stream()
        .filter(name -> Math.abs(name.length() - typed.length()) <= 3)
        .min(
            Comparator.comparingInt((String name) -> edits(typed, name))
                .thenComparing(name -> name))
        .filter(name -> edits(typed, name) <= Math.max(2, name.length() / 3));
  }

  private static int edits(String from, String to) {
    int[] above = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int[] row = new int[above.length];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int swap = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(above[j - 1] + swap, Math.min(above[j], row[j - 1]) + 1);
      }
      above = row;
    }
    return above[to.length()];
  }
}
