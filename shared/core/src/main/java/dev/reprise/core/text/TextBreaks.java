package dev.reprise.core.text;

import dev.reprise.core.Span;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.plan.Boundary;
import java.util.ArrayList;
import java.util.List;

/** Finds where a text can be cut: between paragraphs if it can, and never inside a character. */
public final class TextBreaks implements Detector {
  /** One boundary for each cell keeps the plan small, and puts several in every window's reach. */
  private static final int CELL_BYTES = 500;

  private static final int LOOK_BEHIND_BYTES = 3;

  @Override
  public String name() {
    return "text-breaks";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.TEXT;
  }

  @Override
  public List<Boundary> detect(Span slice, Media media) {
    long from = Math.max(0, slice.start() - LOOK_BEHIND_BYTES);
    byte[] text = media.bytes(new Span(from, slice.end()));
    List<Boundary> boundaries = new ArrayList<>();
    for (int cell = LOOK_BEHIND_BYTES; cell < text.length; cell += CELL_BYTES) {
      int best = cell;
      for (int at = cell; at < Math.min(text.length, cell + CELL_BYTES); at++) {
        if (strength(text, at) >= strength(text, best)) {
          best = at;
        }
      }
      boundaries.add(new Boundary(from + best, strength(text, best)));
    }
    return boundaries;
  }

  private static double strength(byte[] text, int at) {
    byte last = text[at - 1];
    byte before = text[at - 2];
    if ((text[at] & 0xc0) == 0x80 || last == '\r') {
      return 0;
    }
    if (last == '\n' && (before == '\n' || (before == '\r' && text[at - 3] == '\n'))) {
      return 1;
    }
    boolean space = last == ' ' || last == '\n';
    boolean ideographicFullStop =
        text[at - 3] == (byte) 0xe3 && before == (byte) 0x80 && last == (byte) 0x82;
    byte mark = before == '\r' ? text[at - 3] : before;
    if (ideographicFullStop || (space && (mark == '.' || mark == '?' || mark == '!'))) {
      return 0.7;
    }
    return space ? 0.3 : 0.05;
  }
}
