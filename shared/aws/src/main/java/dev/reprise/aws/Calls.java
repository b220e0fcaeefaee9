package dev.reprise.aws;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Turns what the SDK throws, once its own tries are spent, into an outage. */
public final class Calls {
  private Calls() {}

  /** {@code action} is as in "read the catalog". */
  public static <T> T to(String action, Supplier<T> call) {
    try {
      return call.get();
    } catch (SdkException | UncheckedIOException e) {
      throw outage(action, e);
    }
  }

  static OutageException outage(String action, Exception cause) {
    String reason =
        cause instanceof AwsServiceException refusal ? reason(refusal) : Reasons.of(cause);
    return new OutageException(
        "cannot %s: %s. Check the network, credentials and permissions, then try again"
            .formatted(action, reason),
        cause);
  }

  /** A reply to HEAD has a status and no code. */
  static String code(AwsServiceException refusal) {
    AwsErrorDetails details = refusal.awsErrorDetails();
    return details == null || details.errorCode() == null ? "" : details.errorCode();
  }

  static String reason(AwsServiceException refusal) {
    return code(refusal).isEmpty()
        ? "HTTP status " + refusal.statusCode()
        : code(refusal) + ", " + Reasons.of(refusal).replaceFirst("\\.? ?\\(Service: .*", "");
  }
}
