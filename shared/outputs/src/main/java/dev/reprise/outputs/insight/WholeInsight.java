package dev.reprise.outputs.insight;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.insight.Absent;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An insight that reads all of a document at once. */
record WholeInsight(
    Insight insight,
    int version,
    Set<String> inputKinds,
    Set<String> keys,
    Function<Settings, Teller> tellers)
    implements Kind {
  /** The producer of such an insight. */
  interface Teller extends Producer {
    /** The value, or an {@link Absent}. */
    Object tell(Piece whole);

    @Override
    default Duration windowWork() {
      return Duration.ofMillis(1);
    }

    @Override
    default List<Outcome> produce(List<Piece> pieces, Media media) {
      return Outcome.ofEach(pieces, this::tell);
    }

    @Override
    default @Nullable String remark(JsonNode value) {
      return Absent.reason(value) == null ? null : "nothing_to_tell";
    }
  }

  /** One that has no settings. */
  static WholeInsight of(Insight insight, Teller teller, String... inputKinds) {
    return new WholeInsight(insight, 1, Set.of(inputKinds), Set.of(), settings -> teller);
  }

  /** The values of one kind that a piece reads, with their spans. */
  static <T> List<Map.Entry<Span, T>> read(Piece piece, String kind, Class<T> type) {
    return piece.inputs().stream()
        .filter(input -> input.kind().equals(kind) && Absent.reason(input.value()) == null)
        .map(input -> Map.entry(input.span(), Json.read(input.value(), type)))
        .toList();
  }

  @Override
  public String name() {
    return insight.kind();
  }

  @Override
  public Medium reads() {
    return Medium.OUTPUTS;
  }

  @Override
  public boolean readsWhole() {
    return true;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model unused) {
    return tellers.apply(settings);
  }
}
