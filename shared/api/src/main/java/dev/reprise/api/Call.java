package dev.reprise.api;

import java.io.InputStream;
import java.util.Map;

/**
 * An HTTP request, whichever server took it.
 *
 * @param path as it was sent, with its percent signs; and so is {@code query}
 * @param headers by their names in lower case
 */
public record Call(
    String method, String path, String query, Map<String, String> headers, InputStream body) {
  String header(String name) {
    return headers.getOrDefault(name, "");
  }
}
