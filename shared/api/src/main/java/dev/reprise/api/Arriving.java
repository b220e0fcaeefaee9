package dev.reprise.api;

import dev.reprise.core.Limits;
import dev.reprise.core.error.Reasons;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A source's bytes on their way in. Whatever goes wrong with them is the sender's to mend. */
final class Arriving extends FilterInputStream {
  private long total;

  Arriving(InputStream in) {
    super(in);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    try {
      int read = in.read(into, offset, length);
      total += Math.max(0, read);
      if (total > Limits.SOURCE_BYTES) {
        throw new Refusal(413, "the source is larger than the limit. Split it");
      }
      return read;
    } catch (IOException e) {
      throw new Refusal(
          422,
          "the source broke off after %s bytes: %s. Try again".formatted(total, Reasons.of(e)));
    }
  }
}
