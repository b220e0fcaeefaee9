package dev.reprise.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.output.Picture;
import dev.reprise.media.Film;
import java.util.Map;

/** Draws lines of capitals from a font of its own, as a build machine may have none. */
final class Slides {
  private static final int DOT_PIXELS = 5;
  private static final int MARGIN_DOTS = 10;

  /** Seven rows of five dots for each letter, a row to a digit in base 32. */
  private static final Map<Character, String> GLYPHS =
      Map.of(
          'A', "ehhvhhh", 'E', "vgguggv", 'F', "vgguggg", 'L', "ggggggv", 'O', "ehhhhhe", 'R',
          "uhhukih", 'S', "fgge11u", 'T', "v444444", 'Y', "hha4444", ' ', "0000000");

  private Slides() {}

  static Picture of(String... lines) {
    return Film.picture(
        640,
        352,
        (x, y) ->
            isInk(lines, x / DOT_PIXELS - MARGIN_DOTS, y / DOT_PIXELS - MARGIN_DOTS)
                ? 0x102040
                : 0xffffff);
  }

  private static boolean isInk(String[] lines, int x, int y) {
    int line = y / 20;
    int letter = x / 6;
    if (x < 0 || y < 0 || y % 20 >= 7 || line >= lines.length || letter >= lines[line].length()) {
      return false;
    }
    String glyph = requireNonNull(GLYPHS.get(lines[line].charAt(letter)));
    return (Character.digit(glyph.charAt(y % 20), 32) & (16 >> (x % 6))) != 0;
  }
}
