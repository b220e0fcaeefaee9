package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.RefusedException;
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
 * @param audioTrack counted from 1; null when none was chosen
 */
public record Request(
    @Nullable Recipe recipe,
    List<String> with,
    @Nullable List<String> only,
    @Nullable Integer audioTrack) {
  public static final Request DEFAULT = new Request(null, List.of(), null);

  private static final int LAST_TRACK = 1000;

  public Request {
    if (audioTrack != null && (audioTrack < 1 || audioTrack > LAST_TRACK)) {
      throw new RefusedException("there is no audio track " + audioTrack + ". Count them from 1");
    }
  }

  public Request(@Nullable Recipe recipe, List<String> with, @Nullable List<String> only) {
    this(recipe, with, only, null);
  }

  /**
   * From the keys {@code with}, {@code only} and {@code audio-track}, after a prefix. The first two
   * are lists, or names between commas.
   */
  static Request of(Settings settings, String keyPrefix) {
    String track = keyPrefix + "audio-track";
    return of(settings.texts(keyPrefix + "with"), settings.texts(keyPrefix + "only"))
        .onTrack(settings.has(track) ? settings.wholeNumber(track, 1, 1, LAST_TRACK) : null);
  }

  public Request onTrack(@Nullable Integer track) {
    return new Request(recipe, with, only, track);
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
    if (audioTrack != null) {
      metadata.put("reprise-audio-track", audioTrack.toString());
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
