package dev.reprise.core.engine;

import dev.reprise.core.Stage;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  record Found(List<String> donors, @Nullable String busy) {}

  Twins(Context context) {
    this.context = context;
  }

  Found join(Document document, Content content) {
    Map<String, Document> others = new HashMap<>();
    List<String> members =
        context
            .rows()
            .update(
                key(content.id()),
                Members.class,
                listed -> {
                  List<String> kept = new ArrayList<>();
                  for (String id : listed.map(Members::documents).orElse(List.of())) {
                    Optional<Document> twin =
                        id.equals(document.id()) ? Optional.empty() : holding(id, content);
                    twin.ifPresent(found -> others.put(id, found));
                    if (twin.isPresent() || id.equals(document.id())) {
                      kept.add(id);
                    }
                  }
                  if (!kept.contains(document.id()) && kept.size() < MAX_MEMBERS) {
                    kept.add(document.id());
                  }
                  return new Members(kept);
                })
            .documents();
    boolean ahead = true;
    for (String id : members) {
      ahead &= !id.equals(document.id());
      Document twin = others.get(id);
      if (twin != null && isWorthWaitingFor(twin, ahead, document, content)) {
        return new Found(List.of(), id);
      }
    }
    return new Found(members.stream().filter(id -> !id.equals(document.id())).toList(), null);
  }

  /** A twin that is past its own wait, or ahead in the list, can never be waiting for this one. */
  private static boolean isWorthWaitingFor(
      Document twin, boolean ahead, Document document, Content content) {
    Run run = twin.run();
    return run != null
        && (run.content() == null || run.content().id().equals(content.id()))
        && (ahead || run.step() > Stage.FETCH_STEP)
        && !Collections.disjoint(
            twin.blueprint().generations().values(), document.blueprint().generations().values());
  }

  private Optional<Document> holding(String id, Content content) {
    return context
        .documents()
        .snapshot(id)
        .filter(twin -> twin.holds(content.id()))
        .map(Snapshot::document);
  }

  /** Takes a document off a content's list, and removes the row with the last. */
  void leave(String document, String contentId) {
    Members left =
        context
            .rows()
            .update(
                key(contentId),
                Members.class,
                listed ->
                    new Members(
                        listed.stream()
                            .flatMap(members -> members.documents().stream())
                            .filter(id -> !id.equals(document))
                            .toList()));
    if (left.documents().isEmpty()) {
      context
          .rows()
          .get(key(contentId), Members.class)
          .filter(row -> row.value().equals(left))
          .ifPresent(row -> context.rows().delete(key(contentId), row));
    }
  }

  private static Catalog.Key key(String contentId) {
    return new Catalog.Key("content-" + contentId, "twins");
  }
}
