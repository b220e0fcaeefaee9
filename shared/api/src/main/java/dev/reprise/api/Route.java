package dev.reprise.api;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One operation of the API.
 *
 * @param path as in the OpenAPI description, with at most one variable in braces for each segment
 * @param parameters of the query. All others are refused
 */
record Route(String method, String path, Set<String> parameters, Function<Asked, Reply> handler) {
  /** Among the parameters, it stands for those of a search, which checks them itself. */
  static final String FILTERS = "*";

  static Route get(String path, Function<Asked, Reply> handler, String... parameters) {
    return new Route("GET", path, Set.of(parameters), handler);
  }

  static Route post(String path, Function<Asked, Reply> handler, String... parameters) {
    return new Route("POST", path, Set.of(parameters), handler);
  }

  static Route put(String path, Function<Asked, Reply> handler, String... parameters) {
    return new Route("PUT", path, Set.of(parameters), handler);
  }

  /** The values of its variables, if this is its path. */
  Optional<Map<String, String>> match(String asked) {
    String[] wanted = path.split("/", -1);
    String[] given = asked.split("/", -1);
    if (wanted.length != given.length) {
      return Optional.empty();
    }
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < wanted.length; i++) {
      if (wanted[i].startsWith("{") && !given[i].isEmpty()) {
        variables.put(wanted[i].substring(1, wanted[i].length() - 1), given[i]);
      } else if (!wanted[i].equals(given[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(variables);
  }
}
