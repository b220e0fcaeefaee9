package dev.reprise.api;

import dev.reprise.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** An HTTP response. All that can go wrong with a request has done so before there is one. */
public record Reply(int status, Map<String, String> headers, long length, Body body) {
  /** Writes exactly {@code length} bytes. */
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  static Reply of(int status, String type, byte[] bytes) {
    return of(status, type, bytes.length, out -> out.write(bytes));
  }

  /** A browser that is sent to a user's file or text must never run it as a page. */
  static Reply of(int status, String type, long length, Body body) {
    return new Reply(
        status,
        Map.of(
            "Content-Type",
            type,
            "X-Content-Type-Options",
            "nosniff",
            "Content-Security-Policy",
            "default-src 'none'; sandbox",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store"),
        length,
        body);
  }

  static Reply json(Object value) {
    return json(200, value);
  }

  static Reply json(int status, Object value) {
    return of(status, "application/json", Json.bytes(value));
  }

  public static Reply error(int status, String reason) {
    return json(status, Map.of("error", reason));
  }

  /** A file that is packaged beside this class. */
  static Optional<Reply> resource(String name, String type) {
    try (InputStream in = Reply.class.getResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(of(200, type, in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Reply with(String header, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(header, value);
    return new Reply(status, all, length, body);
  }
}
