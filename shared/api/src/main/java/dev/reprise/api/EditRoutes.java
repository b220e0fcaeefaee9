package dev.reprise.api;

import dev.reprise.core.Span;
import dev.reprise.core.document.Typed;
import dev.reprise.core.engine.Editor;
import java.util.List;
import java.util.Map;

/** What users say about a document: who its speakers are, and what they really said. */
final class EditRoutes {
  private final Site site;
  private final Lookup lookup;

  EditRoutes(Site site, Lookup lookup) {
    this.site = site;
    this.lookup = lookup;
  }

  List<Route> routes() {
    return List.of(
        Route.get(
            Lookup.DOCUMENT + "/speakers",
            asked -> speakers(lookup.published(asked).manifest().document())),
        Route.put(Lookup.DOCUMENT + "/speakers", this::name),
        Route.post(Lookup.DOCUMENT + "/corrections", this::correct),
        Route.post(
            Lookup.DOCUMENT + "/subtitles",
            asked -> changed(editor().correct(lookup.document(asked).id(), asked.bytes()))));
  }

  private Editor editor() {
    return site.engine().editor();
  }

  private Reply speakers(String id) {
    return Reply.json(editor().speakers(id));
  }

  private Reply name(Asked asked) {
    String id = lookup.document(asked).id();
    Fields given = asked.json("result", "labels");
    editor().confirm(id, given.text("result"), given.texts("labels"));
    return speakers(id);
  }

  private Reply correct(Asked asked) {
    String id = lookup.document(asked).id();
    Fields given = asked.json("start_ns", "end_ns", "speaker", "text");
    if (given.count("end_ns") < given.count("start_ns")) {
      throw new Refusal(400, "end_ns is before start_ns. Swap them");
    }
    Integer speaker = given.number("speaker");
    return changed(
        editor()
            .correct(
                id,
                new Typed(
                    new Span(given.count("start_ns"), given.count("end_ns")),
                    speaker,
                    given.text("text"))));
  }

  private static Reply changed(int places) {
    return Reply.json(Map.of("changed", places));
  }
}
