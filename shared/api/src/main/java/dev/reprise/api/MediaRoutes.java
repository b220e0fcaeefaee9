package dev.reprise.api;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Jpeg;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.state.Manifest;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A document's pictures, and its source for a player. No other file can be named. */
final class MediaRoutes {
  private static final int BLOCK_BYTES = 1 << 18;

  /** Fits a function's reply. A player that is given less than it asked for asks for the rest. */
  private static final long MAX_RANGE_BYTES = 4 << 20;

  private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,18})?-(\\d{1,18})?");

  /** By the container that was found, never by the name. Browsers work out the others. */
  private static final Map<String, String> TYPES =
      Map.of(
          "mov",
          "video/mp4",
          "matroska",
          "video/webm",
          "ogg",
          "audio/ogg",
          "mp3",
          "audio/mpeg",
          "wav",
          "audio/wav",
          "flac",
          "audio/flac",
          "aac",
          "audio/aac");

  private final Site site;
  private final Lookup lookup;

  MediaRoutes(Site site, Lookup lookup) {
    this.site = site;
    this.lookup = lookup;
  }

  List<Route> routes() {
    return List.of(
        Route.get(Lookup.DOCUMENT + "/thumbnail", this::thumbnail, "at"),
        Route.get(Lookup.DOCUMENT + "/media", this::media));
  }

  private Reply thumbnail(Asked asked) {
    PublishedDocument document = lookup.published(asked);
    Jpeg picture =
        asked
            .parameters()
            .one("at")
            .flatMap(at -> document.thumbnail(Times.typedNs("at", at)))
            .or(document::poster)
            .orElseThrow(() -> new Refusal(404, "the document has no picture"));
    return Reply.of(200, "image/jpeg", picture.bytes());
  }

  private Reply media(Asked asked) {
    Manifest manifest = lookup.published(asked).manifest();
    Source source = manifest.source();
    String type =
        TYPES.getOrDefault(
            manifest.content().format().split(",", 2)[0], "application/octet-stream");
    Span range = range(asked.call().header("range"), source.size()).orElse(null);
    if (range != null && range.length() == 0) {
      return Reply.error(416, "the range lies beyond the source's end")
          .with("Content-Range", "bytes */" + source.size());
    }
    Span span = range == null ? new Span(0, source.size()) : range;
    // A source that has changed or gone is found out before the status is sent.
    copy(source, new Span(span.start(), span.start() + 1), OutputStream.nullOutputStream());
    Reply reply =
        Reply.of(range == null ? 200 : 206, type, span.length(), out -> copy(source, span, out))
            .with("Accept-Ranges", "bytes");
    return range == null
        ? reply
        : reply.with(
            "Content-Range",
            "bytes %s-%s/%s".formatted(span.start(), span.end() - 1, source.size()));
  }

  /** HTTP lets a server pass over a header that it does not understand. */
  static Optional<Span> range(String header, long size) {
    Matcher range = RANGE.matcher(header);
    if (!range.matches() || (range.group(1) == null && range.group(2) == null)) {
      return Optional.empty();
    }
    boolean fromTheEnd = range.group(1) == null;
    long start =
        fromTheEnd
            ? Math.max(0, size - Long.parseLong(range.group(2)))
            : Long.parseLong(range.group(1));
    long end =
        fromTheEnd || range.group(2) == null
            ? size
            : Math.min(size, Long.parseLong(range.group(2)) + 1);
    return Optional.of(new Span(start, Math.max(start, Math.min(end, start + MAX_RANGE_BYTES))));
  }

  private void copy(Source source, Span span, OutputStream out) {
    try (SourceBytes bytes = site.engine().reader().open(source)) {
      ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
      for (long at = span.start(); at < span.end(); at += BLOCK_BYTES) {
        block.clear().limit((int) Math.min(BLOCK_BYTES, span.end() - at));
        out.write(block.array(), 0, bytes.read(at, block));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
