package dev.reprise.inference.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.CharSpan;
import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    return encoding(text).getIds();
  }

  /** A word or a mark: its first token, and its characters in the text. */
  public record Word(int firstToken, int start, int end) {}

  /** A text's tokens, and the words that they make up. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Words(long[] ids, List<Word> words) {}

  public Words encodeWords(String text) {
    Encoding encoding = encoding(text);
    long[] owners = encoding.getWordIds();
    CharSpan[] spans = encoding.getCharTokenSpans();
    List<Word> words = new ArrayList<>();
    for (int token = 0; token < spans.length; token++) {
      if (spans[token] == null) {
        continue;
      }
      // The library counts code points.
      int start = text.offsetByCodePoints(0, spans[token].getStart());
      int end = text.offsetByCodePoints(0, spans[token].getEnd());
      if (!words.isEmpty() && owners[token] == owners[token - 1]) {
        Word begun = words.remove(words.size() - 1);
        words.add(new Word(begun.firstToken(), begun.start(), end));
      } else {
        words.add(new Word(token, start, end));
      }
    }
    return new Words(encoding.getIds(), words);
  }

  private Encoding encoding(String text) {
    // Half a surrogate pair becomes a question mark here; the native library cannot take one.
    return tokenizer.encode(new String(text.getBytes(UTF_8), UTF_8));
  }

  @Override
  public void close() {
    tokenizer.close();
  }
}
