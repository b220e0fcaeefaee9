package dev.reprise.core.error;

/**
 * A store, a disk or the model hub is not working now. The caller tries again later and spends no
 * attempt. A write that ends this way may have taken effect.
 */
public sealed class OutageException extends RepriseException permits UnreadableRowException {
  public OutageException(String message) {
    super(message, null);
  }

  public OutageException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A failed read or write on this machine; {@code action} is as in "write to /some/folder". */
  public static OutageException ofDisk(String action, Exception cause) {
    return new OutageException(
        "cannot %s: %s. Check the disk's free space and permissions, then run the command again"
            .formatted(action, Reasons.of(cause)),
        cause);
  }
}
