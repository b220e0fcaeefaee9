package dev.reprise.cli;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The files that cameras, editors and downloaders leave beside a source, and that are about it. */
final class Sidecars {
  /**
   * Edits, waveform peaks, previews, checksums and playlists: never a source in their own right.
   */
  private static final Set<String> ALWAYS =
      Set.of(
          "xmp",
          "aae",
          "pp3",
          "dop",
          "thm",
          "lrv",
          "lrf",
          "pek",
          "pkf",
          "cfa",
          "sfk",
          "asd",
          "reapeaks",
          "md5",
          "sfv",
          "sha1",
          "sha256",
          "m3u",
          "m3u8",
          "pls",
          "cue");

  /** Subtitles and metadata: texts like any other, unless they are named after a neighbour. */
  private static final Set<String> BESIDE_THEIR_SOURCE =
      Set.of("srt", "vtt", "ass", "ssa", "sub", "idx", "lrc", "json", "xml", "nfo", "description");

  private Sidecars() {}

  /** In the order given. None if they are all there is. */
  static Set<String> among(List<String> names) {
    Set<String> stems = new HashSet<>();
    for (String name : names) {
      if (!ALWAYS.contains(extension(name)) && !BESIDE_THEIR_SOURCE.contains(extension(name))) {
        stems.add(withoutExtension(name));
      }
    }
    Set<String> sidecars = new LinkedHashSet<>();
    for (String name : names) {
      if (ALWAYS.contains(extension(name))
          || (BESIDE_THEIR_SOURCE.contains(extension(name)) && isNamedAfter(name, stems))) {
        sidecars.add(name);
      }
    }
    return sidecars.size() == names.size() ? Set.of() : sidecars;
  }

  /** As {@code a.srt}, {@code a.en.srt} and {@code a.mp4.json} are after {@code a.mp4}. */
  private static boolean isNamedAfter(String name, Set<String> stems) {
    String stem = withoutExtension(name);
    return stems.contains(stem) || (!stem.equals(name) && isNamedAfter(stem, stems));
  }

  private static String withoutExtension(String name) {
    int dot = name.lastIndexOf('.');
    return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
  }

  private static String extension(String name) {
    return name.substring(Math.min(name.length(), withoutExtension(name).length() + 1))
        .toLowerCase(Locale.ROOT);
  }
}
