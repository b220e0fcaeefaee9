package dev.reprise.inference.text;

import dev.reprise.core.Json;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.runtime.Tensors;
import dev.reprise.inference.runtime.Tokenizer;
import dev.reprise.inference.vision.ClipArchitecture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Turns texts into unit vectors that lie close when their meanings do. Threads may share one. */
public final class TextEncoder implements AutoCloseable {
  public static final String GRAPH = "encoder";
  public static final String IDS = "ids";
  public static final String VECTOR = "vector";

  private static final String SETTINGS = "settings.json";

  /** What a prepared model holds beside its graph. */
  public record Settings(int dimensions, int maxTokens) {
    public static Settings of(PreparedModel model) {
      model.requireArchitecture(BertArchitecture.MODEL_TYPE, ClipArchitecture.MODEL_TYPE);
      return Json.read(model.read(SETTINGS), Settings.class);
    }

    /** Writes these, and copies the published tokenizer. */
    public void write(Path source, Path target) throws IOException {
      Files.copy(source.resolve(Tokenizer.FILE), target.resolve(Tokenizer.FILE));
      Files.write(target.resolve(SETTINGS), Json.bytes(this));
    }
  }

  private final Tokenizer tokenizer;
  private final Session session;

  private TextEncoder(Tokenizer tokenizer, Session session) {
    this.tokenizer = tokenizer;
    this.session = session;
  }

  public static TextEncoder open(PreparedModel model) {
    Settings settings = Settings.of(model);
    Tokenizer tokenizer = Tokenizer.open(model, settings.maxTokens(), /* withMarkers= */ true);
    try {
      return new TextEncoder(tokenizer, Session.open(model, GRAPH));
    } catch (RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }

  /** A vector for each text. What lies beyond the model's token limit is ignored. */
  public List<float[]> embed(List<String> texts) {
    // One text is already a matrix wide enough to fill a core, and a batch would need padding.
    return texts.stream().map(this::embed).toList();
  }

  private float[] embed(String text) {
    try (Tensors inputs = new Tensors()) {
      inputs.add(IDS, tokenizer.encode(text));
      return session.run(inputs, VECTOR);
    }
  }

  @Override
  public void close() {
    tokenizer.close();
    session.close();
  }
}
