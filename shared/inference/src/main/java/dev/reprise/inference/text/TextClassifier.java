package dev.reprise.inference.text;

import dev.reprise.core.Json;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Scores;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.runtime.Tensors;
import dev.reprise.inference.runtime.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Labels a text, or each of its words. What lies beyond the model's token limit is ignored. Threads
 * may share one.
 */
public final class TextClassifier implements AutoCloseable {
  static final String GRAPH = "classifier";
  static final String ODDS = "odds";
  private static final String SETTINGS = "settings.json";

  record Settings(List<String> labels, int maxTokens) {
    void write(Path target) throws IOException {
      Files.write(target.resolve(SETTINGS), Json.bytes(this));
    }
  }

  /** The characters of a text from {@code start} up to {@code end}, with their likeliest label. */
  public record Tagged(int start, int end, String label, double score) {}

  private final Tokenizer tokenizer;
  private final Session session;
  private final List<String> labels;

  private TextClassifier(Tokenizer tokenizer, Session session, List<String> labels) {
    this.tokenizer = tokenizer;
    this.session = session;
    this.labels = labels;
  }

  public static TextClassifier open(PreparedModel model, ClassifierArchitecture wanted) {
    model.requireArchitecture(wanted.type());
    Settings settings = Json.read(model.read(SETTINGS), Settings.class);
    Tokenizer tokenizer = Tokenizer.open(model, settings.maxTokens(), /* withMarkers= */ true);
    try {
      return new TextClassifier(tokenizer, Session.open(model, GRAPH), settings.labels());
    } catch (RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }

  public List<String> labels() {
    return labels;
  }

  /** Each label's probability, from a model of whole texts. */
  public float[] classify(String text) {
    return run(tokenizer.encode(text));
  }

  /**
   * The named entities, from a model of tokens whose labels are {@code O}, and {@code B-} or {@code
   * I-} before a type. A word has the label of its first token, and a name its words' mean score.
   */
  public List<Tagged> names(String text) {
    Tokenizer.Words words = tokenizer.encodeWords(text);
    float[] odds = run(words.ids());
    List<List<Tagged>> names = new ArrayList<>();
    String openType = "O";
    for (Tokenizer.Word word : words.words()) {
      int row = word.firstToken() * labels.size();
      int best = Scores.best(odds, row, labels.size());
      String label = labels.get(best);
      String type = label.matches("[BI]-.+") ? label.substring(2) : label;
      if (!type.equals("O")) {
        if (label.startsWith("B-") || !type.equals(openType)) {
          names.add(new ArrayList<>());
        }
        names
            .get(names.size() - 1)
            .add(new Tagged(word.start(), word.end(), type, odds[row + best]));
      }
      openType = type;
    }
    return names.stream().map(TextClassifier::joined).toList();
  }

  private static Tagged joined(List<Tagged> words) {
    return new Tagged(
        words.get(0).start(),
        words.get(words.size() - 1).end(),
        words.get(0).label(),
        words.stream().mapToDouble(Tagged::score).average().orElseThrow());
  }

  private float[] run(long[] ids) {
    try (Tensors inputs = new Tensors()) {
      return session.run(inputs.add(TextEncoder.IDS, ids), ODDS);
    }
  }

  @Override
  public void close() {
    tokenizer.close();
    session.close();
  }
}
