package dev.reprise.core.error;

/** The pinned version is no longer what the source's name holds. A new run takes the new one. */
public final class SourceChangedException extends RepriseException {
  public SourceChangedException(String name) {
    super(name + " changed while it was being read", null);
  }
}
