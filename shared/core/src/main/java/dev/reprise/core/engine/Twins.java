package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Stage;
import dev.reprise.core.document.Edits;
import dev.reprise.core.error.UnreadableRowException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Edited;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds documents of the same content. One row for each content id lists them in order of arrival,
 * so that of two copies that come at once, the first computes and the second waits to copy.
 */
final class Twins {
  /** Any one twin will do, so a few are enough, however many copies there are. */
  private static final int MAX_MEMBERS = 8;

  private final Context context;

  record Members(List<String> documents) {}

  /** The twins to copy from, and one that is still computing the same, if there is such. */
  record Found(List<String> donors, @Nullable Document busy) {}

  Twins(Context context) {
    this.context = context;
  }

  /** Lists a document under its content. Empty if the list or the document changed meanwhile. */
  Optional<Found> join(Stamped<Document> row, Content content) {
    Document document = row.value();
    Stamped<Members> before = context.rows().get(key(content.id()), Members.class).orElse(null);
    Map<String, Document> members = new LinkedHashMap<>();
    for (String id : before == null ? List.<String>of() : before.value().documents()) {
      Optional<Document> member =
          id.equals(document.id())
              ? Optional.of(document)
              : rows(id).filter(twin -> twin.holds(content.id())).map(Snapshot::document);
      member.ifPresent(found -> members.put(id, found));
    }
    if (members.size() < MAX_MEMBERS) {
      members.putIfAbsent(document.id(), document);
    }
    Members after = new Members(List.copyOf(members.keySet()));
    if ((before == null || !before.value().equals(after))
        && context
            .rows()
            .put(key(content.id()), after, null, before, List.of(Documents.unchanged(row)))
            .isEmpty()) {
      return Optional.empty();
    }
    boolean ahead = true;
    for (Document twin : members.values()) {
      if (twin.id().equals(document.id())) {
        ahead = false;
      } else if (isWorthWaitingFor(twin, ahead, document, content)) {
        return Optional.of(new Found(List.of(), twin));
      }
    }
    members.remove(document.id());
    return Optional.of(new Found(List.copyOf(members.keySet()), null));
  }

  /**
   * A twin that is past its own wait, or ahead in the list, can never be waiting for this one. An
   * upload waits for no repair.
   */
  private static boolean isWorthWaitingFor(
      Document twin, boolean ahead, Document document, Content content) {
    Run run = twin.run();
    return run != null
        && run.content() != null
        && run.content().id().equals(content.id())
        && (ahead || run.step() > Stage.FETCH_STEP)
        && (requireNonNull(document.run()).background() || !run.background())
        && !Collections.disjoint(
            twin.blueprint().generations().values(), document.blueprint().generations().values());
  }

  /**
   * Gives a new copy its own copy of a twin's names and corrections, so that a rename keeps them.
   *
   * @return whether there were any, so that the document's row must be read again
   */
  boolean copyEdits(Stamped<Document> row, Content content, List<String> donors) {
    Document document = row.value();
    Publication published = document.published();
    if ((document.edited() != null && !document.edited().erased())
        || (published != null && published.content().id().equals(content.id()))) {
      return false;
    }
    for (String id : donors) {
      Edits edits =
          ifReadable(
                  () -> context.documents().get(id).map(twin -> context.edits().of(twin.value())))
              .orElse(Edits.NONE);
      if (!edits.equals(Edits.NONE)) {
        Document given =
            document.edit(
                draft -> draft.edited = Edited.after(document.edited(), /* confirmed= */ false));
        context.documents().replace(row, given, context.edits().writes(document.id(), edits));
        return true;
      }
    }
    return false;
  }

  /** The twins that a run may copy from. */
  Stream<Document> donors(Run run) {
    return run.twins().stream()
        .flatMap(id -> ifReadable(() -> context.documents().get(id)).stream())
        .map(Stamped::value);
  }

  Optional<Snapshot> rows(String twin) {
    return ifReadable(() -> context.documents().snapshot(twin));
  }

  /** A twin is only a saving, so one whose rows cannot be read must not hold up its copies. */
  private static <T> Optional<T> ifReadable(Supplier<Optional<T>> read) {
    try {
      return read.get();
    } catch (UnreadableRowException e) {
      return Optional.empty();
    }
  }

  /** Takes a document off a content's list, and removes the row with the last. */
  void leave(String document, String contentId) {
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Stamped<Members> before = context.rows().get(key(contentId), Members.class).orElse(null);
      if (before == null || !before.value().documents().contains(document)) {
        return;
      }
      Members after =
          new Members(
              before.value().documents().stream().filter(id -> !id.equals(document)).toList());
      if (after.documents().isEmpty()
          ? context.rows().delete(key(contentId), before)
          : context.rows().put(key(contentId), after, null, before, List.of()).isPresent()) {
        return;
      }
    }
    throw Rows.tooBusy();
  }

  private static Catalog.Key key(String contentId) {
    return new Catalog.Key("content-" + contentId, "twins");
  }
}
