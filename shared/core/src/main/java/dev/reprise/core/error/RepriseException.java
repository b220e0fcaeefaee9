package dev.reprise.core.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure that users can read. Its type says what the caller does next, and its message is one
 * line that names the cause and the next step.
 */
public abstract sealed class RepriseException extends RuntimeException
    permits BadInputException,
        DamageException,
        OutageException,
        RefusedException,
        SourceChangedException,
        SourceUnavailableException {
  RepriseException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
