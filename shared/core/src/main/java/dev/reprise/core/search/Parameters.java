package dev.reprise.core.search;

import dev.reprise.core.Nearest;
import dev.reprise.core.error.RefusedException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A query's names and values, as they were typed. A blank value is as none, as in a web form. */
public final class Parameters {
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  public Parameters(List<Map.Entry<String, String>> pairs) {
    for (Map.Entry<String, String> pair : pairs) {
      List<String> ofName =
          values.computeIfAbsent(Filters.fold(pair.getKey()), unused -> new ArrayList<>());
      if (!pair.getValue().isBlank()) {
        ofName.add(pair.getValue());
      }
    }
  }

  public Set<String> names() {
    return values.keySet();
  }

  public List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  public Optional<String> one(String name) {
    if (all(name).size() > 1) {
      throw new RefusedException(name + " is given twice. Keep one");
    }
    return all(name).stream().findFirst().map(String::strip);
  }

  public int number(String name, int usual, int least, int most) {
    String typed = one(name).orElse(Integer.toString(usual));
    int number = typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : -1;
    if (number < least || number > most) {
      throw new RefusedException("give %s a number from %s to %s".formatted(name, least, most));
    }
    return number;
  }

  public <E extends Enum<E>> E choice(String name, E usual) {
    return one(name).map(typed -> choice(name, typed, usual.getDeclaringClass())).orElse(usual);
  }

  static <E extends Enum<E>> E choice(String name, String typed, Class<E> type) {
    List<String> known = EnumSet.allOf(type).stream().map(one -> Filters.fold(one.name())).toList();
    String folded = Filters.fold(typed);
    if (!known.contains(folded)) {
      throw new RefusedException(
          "%s cannot be \"%s\". %s".formatted(name, folded, Nearest.hint(folded, known)));
    }
    return type.getEnumConstants()[known.indexOf(folded)];
  }
}
