package dev.reprise.inference.testing;

import dev.reprise.core.Json;
import dev.reprise.inference.DownloadListener;
import dev.reprise.inference.ModelStore;
import dev.reprise.inference.runtime.PreparedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;

/** Real models from the user's own cache, and what {@code scripts/reference.py} froze of them. */
public final class Models {
  private Models() {}

  public static PreparedModel prepare(String name) {
    return prepare(name, System.getenv());
  }

  /** A model from a folder of {@code publisher/name/} models. */
  public static PreparedModel prepare(String name, Path folder, Path cache) {
    return prepare(
        name, Map.of("REPRISE_MODEL_PATH", folder.toString(), "REPRISE_MODELS", cache.toString()));
  }

  public static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static PreparedModel prepare(String name, Map<String, String> environment) {
    ModelStore store = ModelStore.fromEnvironment(environment, DownloadListener.NONE);
    return store.prepare(name, store.generation(name));
  }

  public static <T> T reference(String name, Class<T> type) throws IOException {
    String resource = "/reference/" + Path.of(name).getFileName() + ".json";
    try (InputStream in = Models.class.getResourceAsStream(resource)) {
      return Json.read(in.readAllBytes(), type);
    }
  }
}
