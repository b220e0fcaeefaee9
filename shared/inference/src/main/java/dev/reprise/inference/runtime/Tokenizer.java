package dev.reprise.inference.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Text to token ids, by a model's {@code tokenizer.json}. The only class that touches DJL. */
public final class Tokenizer implements AutoCloseable {
  public static final String FILE = "tokenizer.json";

  static {
    // Otherwise DJL asks the EC2 metadata address and a telemetry host about each tokenizer,
    System.setProperty("OPT_OUT_TRACKING", "true");
    // and downloads another native library wherever it finds CUDA.
    System.setProperty("RUST_FLAVOR", "cpu");
    System.setProperty("ai.djl.offline", "true");
  }

  private final HuggingFaceTokenizer tokenizer;

  private Tokenizer(HuggingFaceTokenizer tokenizer) {
    this.tokenizer = tokenizer;
  }

  /** Longer texts are cut to {@code maxTokens}, which counts the markers around them. */
  public static Tokenizer open(PreparedModel model, int maxTokens, boolean withMarkers) {
    Map<String, String> options =
        Map.of(
            "addSpecialTokens", Boolean.toString(withMarkers),
            "padding", "false",
            "truncation", "true",
            "maxLength", Integer.toString(maxTokens),
            "modelMaxLength", Integer.toString(maxTokens));
    Path file = model.folder().resolve(FILE);
    try {
      return new Tokenizer(HuggingFaceTokenizer.newInstance(file, options));
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + file, e);
    }
  }

  public long[] encode(String text) {
    // Half a surrogate pair becomes a question mark here; the native library cannot take one.
    return tokenizer.encode(new String(text.getBytes(UTF_8), UTF_8)).getIds();
  }

  @Override
  public void close() {
    tokenizer.close();
  }
}
