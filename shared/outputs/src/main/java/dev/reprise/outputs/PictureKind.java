package dev.reprise.outputs;

import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Medium;
import dev.reprise.inference.vision.Box;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind of output that looks at frames. */
abstract class PictureKind implements Kind {
  private final String name;
  private final @Nullable String defaultModel;
  private final Set<String> keys;

  PictureKind(String name, @Nullable String defaultModel, String... keys) {
    this.name = name;
    this.defaultModel = defaultModel;
    this.keys = Set.of(keys);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.PICTURE;
  }

  @Override
  public Set<String> keys() {
    return keys;
  }

  @Override
  public @Nullable String defaultModel() {
    return defaultModel;
  }

  static List<Double> corners(Box box) {
    return Stream.of(box.left(), box.top(), box.right(), box.bottom())
        .map(Rounding::rounded)
        .toList();
  }
}
