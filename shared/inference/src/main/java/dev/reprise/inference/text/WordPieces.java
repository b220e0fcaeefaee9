package dev.reprise.inference.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.text.SavedText;
import dev.reprise.inference.graph.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a {@code tokenizer.json} for a model that is published with its vocabulary alone. */
final class WordPieces {
  static final String VOCABULARY = "vocab.txt";
  static final String CONFIG = "tokenizer_config.json";

  private static final String TEMPLATE =
      """
      {"version": "1.0", "added_tokens": [],
       "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true},
       "pre_tokenizer": {"type": "BertPreTokenizer"},
       "post_processor": {"type": "BertProcessing"},
       "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                 "max_input_chars_per_word": 100}}
      """;

  private WordPieces() {}

  static byte[] tokenizer(Path source) throws IOException {
    Config config = Config.read(source.resolve(CONFIG));
    ObjectNode tokenizer = Json.read(TEMPLATE, ObjectNode.class);
    tokenizer
        .withObject("/normalizer")
        .put("lowercase", config.json().path("do_lower_case").asBoolean(true))
        .set("strip_accents", config.json().get("strip_accents"));
    ObjectNode ids = tokenizer.withObject("/model/vocab");
    List<String> pieces =
        SavedText.plain(Files.readString(source.resolve(VOCABULARY))).lines().toList();
    for (int id = 0; id < pieces.size(); id++) {
      ids.put(pieces.get(id), id);
    }
    config.require(
        ids.has("[CLS]") && ids.has("[SEP]") && ids.has("[UNK]"),
        "belongs to a vocabulary without BERT's markers");
    ObjectNode markers = tokenizer.withObject("/post_processor");
    markers.putArray("cls").add("[CLS]").add(ids.get("[CLS]"));
    markers.putArray("sep").add("[SEP]").add(ids.get("[SEP]"));
    return Json.bytes(tokenizer);
  }
}
