package dev.reprise.outputs.insight;

import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Model;
import dev.reprise.inference.runtime.PreparedModel;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The kinds of the twelve insights, and their built-in outputs. */
public final class InsightKinds {
  /** Those that need no model of their own, which the default recipe has. */
  public static final String BY_DEFAULT =
      """
      {"summary": {"kind": "summary", "required": false},
       "chapters": {"kind": "chapters", "required": false},
       "stats": {"kind": "stats", "required": false},
       "novelty": {"kind": "novelty", "required": false},
       "speaker_stats": {"kind": "speaker_stats", "required": false},
       "entities": {"kind": "entities", "required": false},
       "object_entities": {"kind": "object_entities", "required": false},
       "entity_timelines":
         {"kind": "entity_timelines", "from": ["entities", "object_entities"], "required": false},
       "cooccurrence":
         {"kind": "cooccurrence", "from": ["entities", "object_entities"], "required": false}}
      """;

  public static final String ON_REQUEST =
      """
      {"names": {"kind": "names", "required": false},
       "sentiment": {"kind": "sentiment", "required": false}}
      """;

  private InsightKinds() {}

  public static List<Kind> all(
      Function<Model, PreparedModel> prepare, Map<String, String> environment) {
    Scribes scribes = new Scribes(environment);
    return List.of(
        Summaries.kind(scribes),
        ChapterList.kind(scribes),
        Events.kind(scribes),
        Entities.KIND,
        ObjectEntities.KIND,
        Stats.KIND,
        Novelty.KIND,
        SpeakerStats.KIND,
        PassageInsight.sentiment(prepare),
        PassageInsight.names(prepare),
        Timelines.KIND,
        Cooccurrence.KIND);
  }
}
