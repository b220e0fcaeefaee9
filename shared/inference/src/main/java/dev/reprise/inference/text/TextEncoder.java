package dev.reprise.inference.text;

import dev.reprise.core.Json;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.runtime.Tensors;
import dev.reprise.inference.runtime.Tokenizer;
import dev.reprise.inference.text.BertArchitecture.Settings;
import java.util.List;

/** Turns texts into unit vectors that lie close when their meanings do. Threads may share one. */
public final class TextEncoder implements AutoCloseable {
  private final Tokenizer tokenizer;
  private final Session session;
  private final int dimensions;

  private TextEncoder(Tokenizer tokenizer, Session session, int dimensions) {
    this.tokenizer = tokenizer;
    this.session = session;
    this.dimensions = dimensions;
  }

  public static TextEncoder open(PreparedModel model) {
    model.requireArchitecture(BertArchitecture.MODEL_TYPE);
    Settings settings = Json.read(model.read(BertArchitecture.SETTINGS), Settings.class);
    Tokenizer tokenizer = Tokenizer.open(model, settings.maxTokens(), /* withMarkers= */ true);
    try {
      return new TextEncoder(
          tokenizer, Session.open(model, BertArchitecture.GRAPH), settings.dimensions());
    } catch (RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }

  public int dimensions() {
    return dimensions;
  }

  /** A vector for each text. What lies beyond the model's token limit is ignored. */
  public List<float[]> embed(List<String> texts) {
    // One text is already a matrix wide enough to fill a core, and a batch would need padding.
    return texts.stream().map(this::embed).toList();
  }

  private float[] embed(String text) {
    try (Tensors inputs = new Tensors()) {
      inputs.add(BertArchitecture.IDS, tokenizer.encode(text));
      return session.run(inputs, BertArchitecture.VECTOR);
    }
  }

  @Override
  public void close() {
    tokenizer.close();
    session.close();
  }
}
