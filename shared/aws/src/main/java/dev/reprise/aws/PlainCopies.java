package dev.reprise.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.export.Format;
import dev.reprise.core.port.Outlet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** Keeps each visible document readable as JSON, VTT and SRT, at keys that follow from its name. */
final class PlainCopies implements Outlet {
  private static final int MAX_KEY_BYTES = 1024;
  private static final Map<Format, String> TYPES =
      new EnumMap<>(
          Map.of(
              Format.JSON, "application/json",
              Format.VTT, "text/vtt; charset=utf-8",
              Format.SRT, "application/x-subrip; charset=utf-8"));

  private final Clients clients;
  private final String bucket;

  PlainCopies(Clients clients, String bucket) {
    this.clients = clients;
    this.bucket = bucket;
  }

  /** The copies that there should be after a change. A text has no subtitles. */
  static Map<Format, String> keys(Change change) {
    Map<Format, String> keys = new EnumMap<>(Format.class);
    PublishedDocument visible = change.visible();
    if (visible != null) {
      (visible.isText() ? Set.of(Format.JSON) : TYPES.keySet())
          .forEach(format -> keys.put(format, key(change, format)));
    }
    return keys;
  }

  private static String key(Change change, Format format) {
    String stem = "published/" + change.name();
    boolean fits = (stem + ".json").getBytes(UTF_8).length <= MAX_KEY_BYTES;
    return (fits ? stem : "published-by-id/" + change.document()) + "." + format.extension();
  }

  @Override
  public void follow(Change change) {
    Map<Format, String> wanted = keys(change);
    for (Format format : TYPES.keySet()) {
      String key = key(change, format);
      Calls.to(
          "update " + key,
          () ->
              wanted.containsKey(format)
                  ? write(requireNonNull(change.visible()), format, key)
                  : clients.s3().deleteObject(delete -> delete.bucket(bucket).key(key)));
    }
  }

  private String write(PublishedDocument document, Format format, String key) {
    Map<String, String> metadata = Map.of("reprise-revision", Long.toString(document.revision()));
    try (Upload upload =
        new Upload(
            clients.s3(), new Upload.Destination(bucket, key, TYPES.get(format), metadata))) {
      format.write(document, Span.ALL, upload);
      upload.finish(/* replace= */ true);
      return key;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
