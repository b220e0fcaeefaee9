package dev.reprise.api;

import dev.reprise.core.error.Reasons;

/** Ends a request with a status of its own. */
final class Refusal extends RuntimeException {
  private final int status;

  Refusal(int status, String reason) {
    super(reason);
    this.status = status;
  }

  Reply reply() {
    return Reply.error(status, Reasons.of(this));
  }
}
