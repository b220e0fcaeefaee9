package dev.reprise.search;

import dev.reprise.core.search.IndexCommit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an index's files are in the object store. */
final class Keys {
  static final String ALL = "index/";

  private static final String FOLDER = ALL + "format-1/";
  private static final Pattern EPOCH = Pattern.compile(FOLDER + "(\\d{1,18})/.*");

  private Keys() {}

  static String of(long epoch, String file) {
    return FOLDER + epoch + "/" + file.replace('_', '-');
  }

  static String ofOpening(long epoch) {
    return of(epoch, "opening");
  }

  /** The bytes in each of a commit's files, by key. */
  static Map<String, Long> sizes(IndexCommit commit) {
    Map<String, Long> sizes = new TreeMap<>();
    commit.files().forEach((name, file) -> sizes.put(of(file.epoch(), name), file.bytes()));
    return sizes;
  }

  /** Those that neither this commit nor any later one can reach. */
  static List<String> spent(List<String> keys, IndexCommit commit) {
    Set<String> reached = new HashSet<>(sizes(commit).keySet());
    reached.add(ofOpening(commit.epoch()));
    return keys.stream()
        .filter(
            key -> {
              Matcher epoch = EPOCH.matcher(key);
              return epoch.matches()
                  && Long.parseLong(epoch.group(1)) <= commit.epoch()
                  && !reached.contains(key);
            })
        .toList();
  }
}
