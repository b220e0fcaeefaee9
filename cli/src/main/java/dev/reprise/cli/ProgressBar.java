package dev.reprise.cli;

import dev.reprise.core.Times;
import java.time.Duration;
import java.util.function.LongSupplier;

/** How far one piece of work is, and the time that remains at the pace so far. */
final class ProgressBar {
  private static final int WIDTH = 20;
  private static final Duration REDRAW = Duration.ofMillis(100);
  private static final Duration LOG_LINE = Duration.ofSeconds(10);
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private final Terminal terminal;
  private final LongSupplier nowNs;
  private long shownNs;
  private long paceStartNs;
  private double paceStart = -1;
  private double fraction;
  private long movedNs;

  ProgressBar(Terminal terminal, LongSupplier nowNs) {
    this.terminal = terminal;
    this.nowNs = nowNs;
    shownNs = nowNs.getAsLong();
  }

  /** A bar on a terminal; now and then a plain line in a log. */
  synchronized void show(double done, String label) {
    long now = nowNs.getAsLong();
    if (paceStart < 0 || done < fraction) {
      paceStart = done;
      paceStartNs = now;
    }
    if (done != fraction) {
      fraction = done;
      movedNs = now;
    }
    if (now - shownNs < (terminal.isInteractive() ? REDRAW : LOG_LINE).toNanos()) {
      return;
    }
    shownNs = now;
    String text = (int) (100 * done) + "%" + remaining(now) + "  " + label;
    if (terminal.isInteractive()) {
      int filled = (int) (WIDTH * done);
      terminal.bar("█".repeat(filled) + "░".repeat(WIDTH - filled) + " " + text);
    } else {
      terminal.note(text);
    }
  }

  /** Work that was already done, or time spent on something else, says nothing of the pace. */
  synchronized void forgetPace() {
    paceStart = -1;
  }

  private String remaining(long now) {
    if (fraction <= paceStart || movedNs - paceStartNs < SETTLING.toNanos()) {
      return "";
    }
    long atLastMoveNs = (long) ((movedNs - paceStartNs) * (1 - fraction) / (fraction - paceStart));
    return ", " + Times.clock(Math.max(Times.SECOND_NS, atLastMoveNs - (now - movedNs))) + " left";
  }
}
