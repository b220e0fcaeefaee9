package dev.reprise.core.state;

import dev.reprise.core.Digests;
import dev.reprise.core.State;
import dev.reprise.core.output.Medium;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Selection;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the audit index holds of a document: enough to see that it is current, unopened.
 *
 * @param version stands for the source's size, version and tag
 * @param wish stands for the selection and its models' generations
 * @param dueAtMs when its row next needs a look, whatever else stays the same
 * @param media what the published source has for outputs to read
 */
public record Witness(
    State state,
    boolean degraded,
    Presence presence,
    boolean unavailable,
    boolean paused,
    String version,
    Selection selection,
    String wish,
    long dueAtMs,
    List<Medium> media,
    long durationNs,
    int windows) {
  /** One that has lost a field must fail as it is read, where it counts as unreadable. */
  public Witness {
    Stream.of(state, presence, version, selection, wish, media).forEach(Objects::requireNonNull);
  }

  static Witness of(Document document) {
    Publication published = document.published();
    Source source = document.source();
    return new Witness(
        document.state(),
        published != null && published.health() == Publication.Health.DEGRADED,
        document.presence(),
        document.unavailable() != null,
        document.paused(),
        version(source.size(), source.version(), source.tag()),
        document.blueprint().selection(),
        document.blueprint().wish(),
        dueAtMs(document),
        published == null
            ? List.of()
            : Stream.of(Medium.values()).filter(published.content()::has).toList(),
        published == null ? 0 : published.content().durationNs(),
        published == null ? 0 : published.plan().windows());
  }

  private static long dueAtMs(Document document) {
    if (document.run() != null || document.owed()) {
      return 0;
    }
    return LongStream.of(
            document.sweep() == null ? 0 : document.sweep().atMs(),
            document.eraseAtMs(),
            document.isWanted() ? document.lastChanceAtMs() : 0,
            document.delivery().echoAtMs())
        .filter(atMs -> atMs != 0)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  public static Witness of(Catalog.Listing listing) {
    return Versioned.read(listing.witness(), Witness.class);
  }

  /** Whether the document is for this version of its source. */
  public boolean isOf(long size, String version, String tag) {
    return presence == Presence.PRESENT && this.version.equals(version(size, version, tag));
  }

  private static String version(long size, String version, String tag) {
    return Digests.id(size, version, tag);
  }
}
