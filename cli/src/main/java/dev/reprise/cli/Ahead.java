package dev.reprise.cli;

/** Has an idle core do what a command would otherwise wait for later. */
final class Ahead {
  private Ahead() {}

  static void run(Runnable work) {
    Thread thread = new Thread(work, "ahead");
    thread.setDaemon(true);
    // Whoever needs the result meets the same failure, and reports it.
    thread.setUncaughtExceptionHandler((unused, failure) -> {});
    thread.start();
  }
}
