package dev.reprise.core.engine;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Piece;
import dev.reprise.core.recipe.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What outputs of the whole document read, as it is met in one pass over the windows. */
final class Gathered {
  private final boolean keepsValues;
  private final Map<String, String> digests = new HashMap<>();
  private final Map<String, List<Input>> values = new HashMap<>();

  /** Finding a receipt takes only the digest, so assembly holds no values. */
  Gathered(boolean keepsValues) {
    this.keepsValues = keepsValues;
  }

  void add(Output output, List<Input> inputs) {
    for (Input input : inputs) {
      digests.put(output.name(), Digests.id(digests.get(output.name()), input));
      if (keepsValues) {
        values.computeIfAbsent(output.name(), unused -> new ArrayList<>()).add(input);
      }
    }
  }

  /** An output's one piece, or none if there is no value for it to read. */
  List<Piece> pieces(Output output, Span extent) {
    List<String> names = output.inputs().stream().map(Output::name).toList();
    List<String> read = names.stream().filter(digests::containsKey).map(digests::get).toList();
    List<Input> inputs =
        names.stream().flatMap(name -> values.getOrDefault(name, List.of()).stream()).toList();
    return read.isEmpty() ? List.of() : List.of(new Piece(extent, 0, inputs, Digests.id(read)));
  }
}
