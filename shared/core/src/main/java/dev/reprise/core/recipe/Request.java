package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks for when adding a source. It widens what the document remembers, and only a
 * recipe can take an output away.
 *
 * @param only null when no outputs were singled out
 */
public record Request(@Nullable Recipe recipe, List<String> with, @Nullable List<String> only) {
  public static final Request DEFAULT = new Request(null, List.of(), null);

  /**
   * From the keys {@code with} and {@code only}, after a prefix: lists, or names between commas.
   */
  static Request of(Settings settings, String keyPrefix) {
    List<String> only = names(settings, keyPrefix + "only");
    return new Request(null, names(settings, keyPrefix + "with"), only.isEmpty() ? null : only);
  }

  private static List<String> names(Settings settings, String key) {
    return settings.texts(key).stream()
        .flatMap(text -> Stream.of(text.split("[,\\s]+")))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  List<String> names() {
    return Stream.concat(with.stream(), requireNonNullElse(only, List.<String>of()).stream())
        .map(Binder::normal)
        .toList();
  }
}
