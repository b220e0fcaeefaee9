package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Json;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Results to standard output; progress and errors to standard error. Always UTF-8. */
final class Terminal {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069]");

  private final PrintStream results;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;
  private boolean barShown;
  private @Nullable IOException outFailure;

  /** A PrintWriter would keep the reason for a failed write to itself. */
  private final class Watched extends FilterOutputStream {
    Watched(OutputStream results) {
      super(results);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        super.out.write(bytes, from, length);
      } catch (IOException e) {
        outFailure = e;
        throw e;
      }
    }
  }

  /** {@code interactive} says that a person is watching standard error. */
  Terminal(OutputStream out, OutputStream err, boolean interactive) {
    results =
        new PrintStream(new BufferedOutputStream(new Watched(out), BUFFER_BYTES), false, UTF_8);
    this.out = new PrintWriter(results, false, UTF_8);
    this.err = new PrintWriter(err, false, UTF_8);
    this.interactive = interactive;
  }

  boolean isInteractive() {
    return interactive;
  }

  /** For whole documents, as they are. */
  OutputStream results() {
    return results;
  }

  PrintWriter out() {
    return out;
  }

  /** One line for people. Nothing in a name or a transcript can steer their terminal. */
  void line(String text) {
    write(out, harmless(text));
  }

  void json(Object value) {
    write(out, Json.text(value));
  }

  void error(String message) {
    write(err, "reprise: " + harmless(message));
  }

  void note(String message) {
    write(err, harmless(message));
  }

  /** Draws over the last bar. Any other line wipes it. */
  synchronized void bar(String text) {
    // Wrapping is off meanwhile, so that a narrow terminal cuts the bar and does not scroll.
    err.print(CLEAR_LINE + "\033[?7l" + harmless(text) + "\033[?7h");
    err.flush();
    barShown = true;
  }

  synchronized void wipeBar() {
    if (barShown) {
      err.print(CLEAR_LINE);
      err.flush();
      barShown = false;
    }
  }

  private synchronized void write(PrintWriter to, String line) {
    wipeBar();
    to.print(line + "\n");
    to.flush();
  }

  /** Whether all results reached standard output. */
  boolean finish() {
    wipeBar();
    boolean failed = out.checkError();
    // A reader such as `head` closes the pipe on purpose.
    if (outFailure != null && !Reasons.of(outFailure).equals("Broken pipe")) {
      error(Reasons.of(OutageException.ofDisk("write the results", outFailure)));
    }
    outFailure = null;
    return !failed;
  }

  private static String harmless(String text) {
    return CONTROL.matcher(text).replaceAll("\uFFFD");
  }
}
