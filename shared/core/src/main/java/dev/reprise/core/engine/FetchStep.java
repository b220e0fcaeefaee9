package dev.reprise.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.reprise.core.Digests;
import dev.reprise.core.Json;
import dev.reprise.core.Limits;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Jpeg;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.text.SavedText;
import dev.reprise.core.text.TextSources;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a source's type, timeline, poster and content id. The first units are the slices of one
 * pass over its packets, which one lane takes in order. The rest are blocks to hash, which lanes
 * can share.
 */
final class FetchStep implements Step {
  private static final String SCAN = "scan-3";
  private static final String POSTER = "poster-1";
  private static final String BLOCK = "block-1";
  private static final long BLOCK_BYTES = 8L << 20;

  /** At the lowest bit rates a slice of this size holds four hours of sound, all to be decoded. */
  private static final long LEAST_SLICE_BYTES = 8L << 20;

  private static final long ONE_LANE_BYTES = 64L << 20;
  private static final int MAX_SLICES = 64;
  private static final int POSTER_SIDE = 640;

  /** A video often opens on black, so its poster is from a tenth of the way in, or from here. */
  private static final long LATEST_POSTER_NS = 5 * Times.SECOND_NS;

  private static final Duration BLOCK_WORK = Duration.ofMillis(50);

  private final Context context;
  private final Document document;
  private final Source source;
  private final Holdings holdings;
  private final @Nullable Integer audioTrack;
  private final String scanId;

  /**
   * A slice of the pass; it has no media if the source is a text.
   *
   * @param convertedSize in the first slice of a UTF-16 text, its size as UTF-8
   */
  private record Scanned(@Nullable JsonNode media, @Nullable Integer convertedSize) {}

  private record Poster(@Nullable Jpeg jpeg) {}

  FetchStep(Context context, Snapshot snapshot) {
    this.context = context;
    document = snapshot.document();
    source = document.source();
    audioTrack = document.blueprint().selection().audioTrack();
    scanId = audioTrack == null ? SCAN : SCAN + "-track-" + audioTrack;
    holdings = Holdings.of(context, snapshot, source.id());
  }

  static List<Integer> edges(Source source, Tuning tuning) {
    int slices = sliceCount(source);
    int units = slices + blockCount(source);
    boolean worthLanes =
        source.size() > ONE_LANE_BYTES
            || BLOCK_WORK.multipliedBy(blockCount(source)).compareTo(tuning.laneWork()) > 0;
    // One that is too large is refused at its first slice, and no other lane should hash it.
    if (!worthLanes || source.size() > Limits.SOURCE_BYTES) {
      return List.of(0, units);
    }
    return Stream.concat(Stream.of(0), tuning.edges(slices, units, BLOCK_WORK).stream()).toList();
  }

  @Override
  public String subject() {
    return source.id();
  }

  @Override
  public List<Job> jobs(SourceMedia media) {
    int slices = sliceCount(source);
    Producer scan = (pieces, unused) -> Outcome.ofEach(pieces, piece -> scan(piece.span(), media));
    Producer poster = (pieces, unused) -> Outcome.ofEach(pieces, piece -> poster(media));
    Producer hash = (pieces, unused) -> Outcome.ofEach(pieces, piece -> media.digest(piece.span()));
    return List.of(
        new Job(
            "scan",
            scanId,
            null,
            false,
            scan,
            unit -> unit < slices ? List.of(Piece.of(slice(unit))) : List.of()),
        new Job(
            "poster",
            POSTER,
            null,
            true,
            poster,
            unit -> unit == slices - 1 ? List.of(Piece.of(span(0, 0))) : List.of()),
        new Job(
            "hash",
            BLOCK,
            null,
            false,
            hash,
            unit -> unit < slices ? List.of() : List.of(Piece.of(block(unit - slices)))));
  }

  @Override
  public Span span(int from, int to) {
    return new Span(0, source.size());
  }

  @Override
  public Holdings holdings() {
    return holdings;
  }

  @Override
  public boolean isVital() {
    return true;
  }

  private Scanned scan(Span slice, SourceMedia media) {
    if (source.size() == 0) {
      throw new BadInputException("the file is empty. Copy or export it again");
    }
    Limits.checkSize(source.size());
    JsonNode previous =
        slice.start() == 0 ? null : scanned((int) (slice.start() / sliceBytes(source)) - 1);
    if (slice.start() == 0) {
      byte[] head = media.stored(new Span(0, TextSources.HEAD_BYTES));
      if (TextSources.isText(source, head)) {
        return new Scanned(null, SavedText.isUtf16(head) ? media.converted().length : null);
      }
    } else if (previous == null) {
      return new Scanned(null, null);
    }
    return new Scanned(
        context.ports().media().scan(media.source(), audioTrack, previous, slice.end()), null);
  }

  /** What the finished lanes found. */
  Content conclude() {
    holdings.focus(span(0, 0));
    MessageDigest id = Digests.sha256();
    for (int block = 0; block < blockCount(source); block++) {
      id.update(HexFormat.of().parseHex(value(BLOCK, block(block)).asText()));
    }
    Timeline timeline = timeline();
    if (timeline.otherTrack() != null) {
      // What was heard on one track must never be reused for another.
      id.update(timeline.otherTrack().toString().getBytes(UTF_8));
    }
    Receipt made = holdings.require(Receipt.Key.of(POSTER, Piece.of(span(0, 0))));
    if (made.failure() != null && timeline.type() == Timeline.Type.PICTURE) {
      // The poster is all of it, so no output could read it either.
      throw new BadInputException(made.failure().message());
    }
    Jpeg poster = made.value() == null ? null : Json.read(made.value(), Poster.class).jpeg();
    return new Content(
        Digests.hex(id),
        convertedSize().orElse(source.size()),
        timeline.type(),
        timeline.format(),
        timeline.hasAudio(),
        timeline.durationNs(),
        timeline.notes(),
        store("timeline", timeline),
        poster == null ? null : store("poster", poster));
  }

  private Ref store(String name, Object body) {
    return context.bodies().write(document.id(), document.lastToken() + "/" + name, body);
  }

  private Timeline timeline() {
    List<JsonNode> slices =
        IntStream.range(0, sliceCount(source))
            .mapToObj(this::scanned)
            .filter(Objects::nonNull)
            .toList();
    return slices.isEmpty()
        ? new Timeline(
            Timeline.Type.TEXT,
            convertedSize().isPresent() ? SavedText.UTF_16_FORMAT : "text",
            false,
            null,
            0,
            List.of(),
            NullNode.getInstance())
        : context.ports().media().join(slices);
  }

  private Poster poster(SourceMedia media) {
    Timeline timeline = timeline();
    if (!timeline.type().hasPictures()) {
      return new Poster(null);
    }
    MediaReader reader = context.ports().media();
    try (MediaReader.Decoder decoder = reader.open(media.source(), timeline)) {
      Picture picture =
          decoder.picture(Math.min(timeline.durationNs() / 10, LATEST_POSTER_NS), POSTER_SIDE);
      return new Poster(Jpeg.of(picture, reader.jpeg(picture)));
    }
  }

  private Optional<Long> convertedSize() {
    return Optional.ofNullable(value(scanId, slice(0)).get("converted_size")).map(JsonNode::asLong);
  }

  private @Nullable JsonNode scanned(int slice) {
    return value(scanId, slice(slice)).get("media");
  }

  private JsonNode value(String output, Span span) {
    return requireNonNull(holdings.require(Receipt.Key.of(output, Piece.of(span))).value());
  }

  private Span slice(int number) {
    return Step.slice(number, source.size(), sliceBytes(source));
  }

  private Span block(int number) {
    return Step.slice(number, source.size(), BLOCK_BYTES);
  }

  private static long sliceBytes(Source source) {
    return Math.max(LEAST_SLICE_BYTES, source.size() / MAX_SLICES + 1);
  }

  private static int sliceCount(Source source) {
    return Step.slices(source.size(), sliceBytes(source));
  }

  private static int blockCount(Source source) {
    return Step.slices(source.size(), BLOCK_BYTES);
  }
}
