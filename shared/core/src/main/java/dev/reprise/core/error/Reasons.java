package dev.reprise.core.error;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Turns any exception into words that fit in a one-line message. */
public final class Reasons {
  private Reasons() {}

  public static String of(Throwable failure) {
    // These carry only a path as their message.
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof FileAlreadyExistsException inTheWay) {
      return inTheWay.getFile() + " is in the way";
    }
    String message =
        failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
    if (message == null || message.isBlank()) {
      return failure.getClass().getSimpleName();
    }
    return message.strip().lines().findFirst().orElseThrow();
  }

  /** One line with the cause and the next step, whatever was thrown. */
  public static String explain(Throwable failure) {
    if (failure instanceof DamageException) {
      return of(failure) + ". Run `reprise add` on the source to mend it";
    }
    if (failure instanceof RepriseException) {
      return of(failure);
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory. Run it again with more, as in REPRISE_JAVA_OPTIONS=-Xmx4g";
    }
    StackTraceElement[] trace = failure.getStackTrace();
    return "unexpected %s: %s%s. Please report it; committed work is kept"
        .formatted(
            failure.getClass().getSimpleName(),
            of(failure),
            trace.length == 0 ? "" : ", at " + trace[0]);
  }
}
