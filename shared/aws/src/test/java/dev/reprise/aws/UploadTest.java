package dev.reprise.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Limits;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UploadTest {
  @Test
  void theLargestSourceFitsInThePartsThatS3Allows() {
    assertThat(IntStream.range(0, 10_000).mapToLong(Upload::partBytes).sum())
        .isGreaterThanOrEqualTo(Limits.SOURCE_BYTES);
  }
}
