package dev.reprise.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.UnreadableRowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Wraps every stored row and body as {@code {"format": 1, "value": ...}}. */
public final class Versioned {
  private static final int FORMAT = 1;

  private record Envelope(int format, Object value) {}

  private Versioned() {}

  public static String write(Object value) {
    return Json.text(new Envelope(FORMAT, value));
  }

  public static <T> T read(String stored, Class<T> type) {
    return read(new ByteArrayInputStream(stored.getBytes(UTF_8)), type);
  }

  static <T> T read(InputStream stored, Class<T> type) {
    try (JsonParser parser = Json.MAPPER.createParser(stored)) {
      parser.nextToken();
      int format = "format".equals(parser.nextFieldName()) ? parser.nextIntValue(0) : 0;
      if (format > FORMAT) {
        throw new RefusedException(
            "the library holds format " + format + ", from a newer Reprise. Upgrade to open it");
      }
      if (format == FORMAT
          && "value".equals(parser.nextFieldName())
          && parser.nextToken() != null) {
        T value = Json.MAPPER.readValue(parser, type);
        if (value != null) {
          return value;
        }
      }
      throw unreadable(type);
    } catch (IOException e) {
      throw unreadable(type);
    }
  }

  /** Bodies are checked before they are read, so this is a row, which no run can make again. */
  private static UnreadableRowException unreadable(Class<?> type) {
    return new UnreadableRowException(
        "a row of the catalog ("
            + type.getSimpleName()
            + ") cannot be read. Restore the catalog from a backup");
  }
}
