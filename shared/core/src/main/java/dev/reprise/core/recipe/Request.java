package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    return of(settings.texts(keyPrefix + "with"), settings.texts(keyPrefix + "only"));
  }

  /** Each text may hold several names, between commas. */
  public static Request of(List<String> with, List<String> only) {
    return new Request(null, split(with), split(only).isEmpty() ? null : split(only));
  }

  /**
   * For an upload, whose event may come before its sender's own write, and must ask for the same.
   */
  public Map<String, String> asMetadata() {
    Map<String, String> metadata = new HashMap<>();
    if (recipe == null && !with.isEmpty()) {
      metadata.put("reprise-with", String.join(",", with));
    }
    if (recipe == null && only != null) {
      metadata.put("reprise-only", String.join(",", only));
    }
    return metadata;
  }

  private static List<String> split(List<String> texts) {
    return texts.stream()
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
