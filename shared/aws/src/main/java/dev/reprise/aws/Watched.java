package dev.reprise.aws;

import java.util.List;
import java.util.stream.Stream;

/**
 * The objects of the media bucket that are sources.
 *
 * @param suffixes separated by commas, in any letter case; none stands for all
 */
public record Watched(String bucket, String prefix, String suffixes) {
  public boolean includes(String key) {
    boolean folderMarker = key.endsWith("/");
    return key.startsWith(prefix) && !key.isEmpty() && !folderMarker && hasSuffix(key);
  }

  private boolean hasSuffix(String key) {
    List<String> wanted =
        Stream.of(suffixes.split(",", -1)).map(String::strip).filter(s -> !s.isEmpty()).toList();
    return wanted.isEmpty()
        || wanted.stream()
            .anyMatch(s -> key.regionMatches(true, key.length() - s.length(), s, 0, s.length()));
  }
}
