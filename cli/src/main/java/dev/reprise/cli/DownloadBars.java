package dev.reprise.cli;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A bar for each download. While one moves, it has the terminal's line. */
final class DownloadBars {
  private final Terminal terminal;
  private final Map<String, ProgressBar> bars = new ConcurrentHashMap<>();
  private final AtomicBoolean moved = new AtomicBoolean();

  DownloadBars(Terminal terminal) {
    this.terminal = terminal;
  }

  void show(String what, long doneBytes, long totalBytes) {
    moved.set(true);
    String label =
        "downloading " + what + " (" + Math.max(doneBytes, totalBytes) / 1_000_000 + " MB)";
    ProgressBar bar =
        bars.computeIfAbsent(
            what,
            unused -> {
              if (!terminal.isInteractive()) {
                terminal.note(label);
              }
              return new ProgressBar(terminal, System::nanoTime);
            });
    bar.show(totalBytes > 0 ? Math.min(1, doneBytes / (double) totalBytes) : 0, label);
  }

  /** Whether any download has moved since this was last asked. */
  boolean takeMoved() {
    return moved.getAndSet(false);
  }
}
