package dev.reprise.local;

import dev.reprise.core.Limits;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Copies of sources that were given as URLs. The copy is what runs are pinned to. */
public final class Downloads {
  private static final int TIMEOUT_MS = 30_000;

  private final Path folder;
  private final Copies copies;

  /** Hears how far a download is; the total is -1 if the server does not say. */
  public interface Progress {
    void update(long doneBytes, long totalBytes);
  }

  Downloads(Path folder, Copies copies) {
    this.folder = folder;
    this.copies = copies;
  }

  public static boolean isUrl(String typed) {
    return typed.regionMatches(true, 0, "https://", 0, 8)
        || typed.regionMatches(true, 0, "http://", 0, 7);
  }

  Path copyOf(String url) {
    return folder.resolve(Document.idOf(url));
  }

  /** Fetches a URL. A copy that has the same bytes is left as it is, so that nothing is redone. */
  public void fetch(String url, Progress progress) {
    try {
      copies.put(copyOf(url), file -> download(url, file, progress), /* replace= */ true);
    } catch (IOException | IllegalArgumentException e) {
      throw new SourceUnavailableException(
          "cannot be downloaded: "
              + Reasons.of(e)
              + ". Check the address, the network and the disk",
          e);
    }
  }

  /** Deletes the copy of a URL, if there is one. */
  public void delete(String url) {
    try {
      Files.deleteIfExists(copyOf(url));
    } catch (IOException e) {
      throw OutageException.ofDisk("delete from " + folder, e);
    }
  }

  /** HttpURLConnection, as HttpClient has no time-out for a body that stalls. */
  private static void download(String url, Path file, Progress progress) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MS);
    connection.setReadTimeout(TIMEOUT_MS);
    connection.setRequestProperty("Accept", "*/*");
    if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
      String location = connection.getHeaderField("Location");
      throw new IOException(
          "the server answered "
              + connection.getResponseCode()
              + (location == null ? "" : ", and points to " + location));
    }
    long total = connection.getContentLengthLong();
    Limits.checkSize(total);
    long done = 0;
    try (InputStream in = connection.getInputStream();
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        out.write(buffer, 0, read);
        done += read;
        Limits.checkSize(done);
        progress.update(done, total);
      }
    }
    if (done < total) {
      throw new IOException("the connection closed after " + done + " of " + total + " bytes");
    }
  }
}
