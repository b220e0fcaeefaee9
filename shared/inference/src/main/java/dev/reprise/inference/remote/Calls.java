package dev.reprise.inference.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RepriseException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/** What all endpoints have in common: limits, and what each failure means. */
final class Calls {

  static final int MAX_REPLY_TOKENS = 600;

  private Calls() {}

  /** The reply's body stays out of the message, since some servers repeat the key in it. */
  static RepriseException failed(String endpoint, int status, String keyHint, Throwable cause) {
    String problem = endpoint + " answered HTTP " + status;
    if (status == 408 || status == 429 || status >= 500) {
      return new OutageException(problem + ". Run the command again later", cause);
    }
    String next =
        status == 401 || status == 403
            ? keyHint
            : "Check the output's endpoint, and that its model is there and takes this input";
    return new BadInputException(problem + ". " + next, cause);
  }

  /** For a failure that has no status. An endpoint that is not there degrades its output. */
  static RepriseException failed(String endpoint, RuntimeException failure) {
    List<Throwable> causes =
        Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    if (causes.stream().anyMatch(Calls::isAbsence)) {
      return new BadInputException(
          "cannot connect to " + endpoint + ". Start it or correct the endpoint, then retry",
          failure);
    }
    if (causes.stream().anyMatch(IOException.class::isInstance)
        && causes.stream().noneMatch(Calls::isUnreadable)) {
      return new OutageException(
          "%s did not answer: %s. Run the command again later"
              .formatted(endpoint, Reasons.of(causes.get(causes.size() - 1))),
          failure);
    }
    return new BadInputException(
        endpoint + " sent a malformed reply. Check the output's endpoint and model", failure);
  }

  private static boolean isAbsence(Throwable cause) {
    return cause instanceof ConnectException
        || cause instanceof UnknownHostException
        || cause instanceof SSLHandshakeException;
  }

  /** Jackson's errors are IOExceptions, and the AWS SDK has a Jackson of its own. */
  private static boolean isUnreadable(Throwable cause) {
    return cause instanceof JsonProcessingException
        || cause instanceof software.amazon.awssdk.thirdparty.jackson.core.JsonProcessingException;
  }
}
