package dev.reprise.inference;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Digests;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.Revision.Content;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Safetensors;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The Hugging Face hub, or a mirror of it. */
final class Hub {
  private static final int CONNECT_TIMEOUT_MS = 10_000;
  private static final int MAX_REDIRECTS = 5;
  private static final int MAX_SMALL_FILE_BYTES = 64 << 20;

  private final String endpoint;
  private final @Nullable String token;
  private final Duration stallTimeout;

  Hub(String endpoint, @Nullable String token, Duration stallTimeout) {
    this.endpoint = endpoint.replaceAll("/+$", "");
    this.token = token;
    this.stallTimeout = stallTimeout;
  }

  /** Finds what a model's main branch holds now, without downloading its weights. */
  Revision resolve(String name) {
    try {
      Optional<Config> implied = Architectures.implied(name);
      String anyFile = implied.map(known -> Architectures.files(known).get(0)).orElse(Config.FILE);
      String commit;
      try (Response head = request("HEAD", name, "main", anyFile)) {
        commit = head.header("[0-9a-f]{40}", "X-Repo-Commit");
      }
      Config config =
          implied.isPresent()
              ? implied.get()
              : Config.parse(name, readSmall(name, commit, Config.FILE));
      Map<String, Content> files = new HashMap<>();
      for (String file : Architectures.files(config)) {
        files.put(file, describe(name, commit, file));
      }
      return new Revision(Revision.VERSION, commit, files);
    } catch (IOException e) {
      throw outage(name, e);
    }
  }

  private Content describe(String name, String commit, String file) throws IOException {
    if (!file.equals(Safetensors.FILE) && !file.endsWith(".onnx")) {
      byte[] bytes = readSmall(name, commit, file);
      return new Content(bytes.length, Digests.of(bytes));
    }
    // Only a large file has its SHA-256 as its tag.
    try (Response head = request("HEAD", name, commit, file)) {
      return new Content(
          Long.parseLong(head.header("[0-9]{1,15}", "X-Linked-Size", "Content-Length")),
          head.header("[0-9a-f]{64}", "X-Linked-ETag", "ETag"));
    }
  }

  private byte[] readSmall(String name, String commit, String file) throws IOException {
    try (Response response = request("GET", name, commit, file)) {
      byte[] bytes = response.last().getInputStream().readNBytes(MAX_SMALL_FILE_BYTES);
      if (bytes.length < response.last().getContentLengthLong()) {
        throw new IOException(file + " was cut off");
      }
      return bytes;
    }
  }

  /**
   * Copies a file to {@code out}, and checks it.
   *
   * @param progress hears the number of bytes in each piece
   * @throws IOException only if {@code out} fails
   */
  void download(
      String name, Revision revision, String file, OutputStream out, LongConsumer progress)
      throws IOException {
    Content expected = requireNonNull(revision.files().get(file));
    MessageDigest digest = Digests.sha256();
    long size = 0;
    try (Response response = get(name, requireNonNull(revision.commit()), file)) {
      byte[] buffer = new byte[1 << 18];
      int count;
      while (size <= expected.size() && (count = read(name, response, buffer)) > 0) {
        out.write(buffer, 0, count);
        digest.update(buffer, 0, count);
        size += count;
        progress.accept(count);
      }
    }
    if (!expected.equals(new Content(size, Digests.hex(digest)))) {
      String problem = size < expected.size() ? " was cut off" : " has the wrong SHA-256";
      throw outage(name, new IOException(file + problem));
    }
  }

  private Response get(String name, String commit, String file) {
    try {
      return request("GET", name, commit, file);
    } catch (IOException e) {
      throw outage(name, e);
    }
  }

  private int read(String name, Response response, byte[] buffer) {
    try {
      return response.last().getInputStream().readNBytes(buffer, 0, buffer.length);
    } catch (IOException e) {
      throw outage(name, e);
    }
  }

  /** Follows redirects itself, so that the token goes to the hub's own host and no other. */
  private Response request(String method, String name, String commit, String file)
      throws IOException {
    URI home = address(String.join("/", endpoint, name, "resolve", commit, file));
    URI uri = home;
    List<HttpURLConnection> hops = new ArrayList<>();
    while (hops.size() <= MAX_REDIRECTS && isWeb(uri)) {
      boolean atHome =
          uri.getScheme().equals(home.getScheme())
              && uri.getAuthority().equals(home.getAuthority());
      HttpURLConnection connection = connect(method, uri, atHome ? token : null);
      hops.add(connection);
      int status = connection.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK) {
        return new Response(hops);
      }
      String location = connection.getHeaderField("Location");
      connection.disconnect();
      if (atHome && (status == 401 || status == 403 || status == 404)) {
        throw new RefusedException(
            "%s has no %s for the model %s (HTTP %d). Check the name; a private model needs HF_TOKEN"
                .formatted(endpoint, file, name, status));
      }
      if (status / 100 != 3 || location == null) {
        throw new IOException("HTTP " + status);
      }
      try {
        uri = uri.resolve(location);
      } catch (IllegalArgumentException e) {
        throw new IOException("a redirect is malformed", e);
      }
    }
    throw new IOException("its redirects lead nowhere");
  }

  private HttpURLConnection connect(String method, URI uri, @Nullable String bearer)
      throws IOException {
    // Unlike java.net.http, this client can time out in the middle of a body.
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(CONNECT_TIMEOUT_MS);
    connection.setReadTimeout((int) stallTimeout.toMillis());
    if (bearer != null) {
      connection.setRequestProperty("Authorization", "Bearer " + bearer);
    }
    return connection;
  }

  private URI address(String text) {
    String problem = "HF_ENDPOINT is not a web address: %s. Correct it".formatted(endpoint);
    try {
      URI uri = URI.create(text);
      if (!isWeb(uri)) {
        throw new RefusedException(problem);
      }
      return uri;
    } catch (IllegalArgumentException e) {
      throw new RefusedException(problem, e);
    }
  }

  private static boolean isWeb(URI uri) {
    return uri.getAuthority() != null
        && ("https".equals(uri.getScheme()) || "http".equals(uri.getScheme()));
  }

  private OutageException outage(String name, IOException cause) {
    String reason = cause instanceof UnknownHostException ? "unknown host" : Reasons.of(cause);
    return new OutageException(
        "cannot download %s from %s: %s. Check the network and run the command again, or put the model under REPRISE_MODEL_PATH"
            .formatted(name, endpoint, reason),
        cause);
  }

  /** An answer, with the redirects that led to it: the hub puts a file's facts on those. */
  private record Response(List<HttpURLConnection> hops) implements AutoCloseable {
    HttpURLConnection last() {
      return hops.get(hops.size() - 1);
    }

    /** The preferred name on any hop, or else the next. A redirect's own length does not count. */
    String header(String pattern, String... names) throws IOException {
      for (String name : names) {
        for (HttpURLConnection hop : name.startsWith("X-") ? hops : List.of(last())) {
          String value = requireNonNullElse(hop.getHeaderField(name), "").replace("\"", "");
          if (value.matches(pattern)) {
            return value;
          }
        }
      }
      throw new IOException("its answer has no " + names[0]);
    }

    @Override
    public void close() {
      last().disconnect();
    }
  }
}
