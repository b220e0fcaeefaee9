package dev.reprise.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import java.util.List;

/**
 * The user's own data about a document, which is laid over whatever is published.
 *
 * @param corrections in order of start
 */
public record Edits(Names names, List<Correction> corrections) {
  public static final Edits NONE = new Edits(Names.NONE, List.of());

  public Edits with(Names confirmed) {
    return new Edits(confirmed, corrections);
  }

  public Edits with(List<Correction> made) {
    return new Edits(names, made);
  }

  /** One window's value of the transcript, as readers and derived outputs see it. */
  public JsonNode corrected(JsonNode speech, Span window, String contentId) {
    List<Correction> own = correctionsIn(window);
    return own.isEmpty()
        ? speech
        : Json.tree(Mending.of(Json.read(speech, Speech.class), window, own, contentId));
  }

  List<Correction> correctionsIn(Span window) {
    return corrections.stream()
        .filter(each -> each.span().start() < window.end() && each.span().end() > window.start())
        .toList();
  }
}
