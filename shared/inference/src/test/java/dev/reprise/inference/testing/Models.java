package dev.reprise.inference.testing;

import dev.reprise.core.Json;
import dev.reprise.inference.DownloadListener;
import dev.reprise.inference.ModelStore;
import dev.reprise.inference.runtime.PreparedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Real models from the user's own cache, and what {@code scripts/reference.py} froze of them. */
public final class Models {
  private Models() {}

  public static PreparedModel prepare(String name) {
    ModelStore store = ModelStore.fromEnvironment(System.getenv(), DownloadListener.NONE);
    return store.prepare(name, store.generation(name));
  }

  public static <T> T reference(String name, Class<T> type) throws IOException {
    String resource = "/reference/" + Path.of(name).getFileName() + ".json";
    try (InputStream in = Models.class.getResourceAsStream(resource)) {
      return Json.read(in.readAllBytes(), type);
    }
  }
}
