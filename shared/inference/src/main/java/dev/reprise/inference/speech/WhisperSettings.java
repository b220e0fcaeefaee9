package dev.reprise.inference.speech;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.inference.graph.Config;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the runner needs to know of one Whisper model.
 *
 * @param layers of the decoder
 * @param maxTokens the longest sequence that the decoder takes
 * @param languages the token of each language's code; empty if the model knows English alone
 */
record WhisperSettings(
    int width,
    int heads,
    int layers,
    int maxTokens,
    int vocabularySize,
    int endOfText,
    int startOfTranscript,
    int noTimestamps,
    Map<String, Integer> languages) {
  static final String FILE = "settings.json";

  /** The encoder's positions, which are also the steps of timestamps: 20 ms each. */
  static final int FRAMES = 1500;

  static final int FRAME_SAMPLES = 320;
  static final long FRAME_NS = 20_000_000;
  static final int SAMPLES = FRAMES * FRAME_SAMPLES;

  static WhisperSettings of(Config config, Config generation) {
    Map<String, Integer> languages = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : generation.json().path("lang_to_id").properties()) {
      languages.put(entry.getKey().replaceAll("[<|>]", ""), entry.getValue().intValue());
    }
    return new WhisperSettings(
        config.positive("d_model"),
        config.positive("decoder_attention_heads"),
        config.positive("decoder_layers"),
        config.positive("max_target_positions"),
        config.positive("vocab_size"),
        generation.positive("eos_token_id"),
        generation.positive("decoder_start_token_id"),
        generation.positive("no_timestamps_token_id"),
        languages);
  }

  int headWidth() {
    return width / heads;
  }

  /** The tokens from the end of text onwards: markers, languages and timestamps. */
  int specialTokens() {
    return vocabularySize - endOfText;
  }

  int language(String code) {
    return requireNonNull(languages.get(code));
  }

  // Every Whisper vocabulary has these in the same order, around the no-timestamps marker.

  int transcribe() {
    return noTimestamps - 4;
  }

  int startOfPrevious() {
    return noTimestamps - 2;
  }

  int noSpeech() {
    return noTimestamps - 1;
  }

  int firstTimestamp() {
    return noTimestamps + 1;
  }
}
