package dev.reprise.inference.speech;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.inference.graph.Config;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/**
 * The bytes of each text token, stored as the offsets of their boundaries and then the bytes. With
 * it, decoding needs no tokenizer.
 */
final class TokenTable {
  static final String FILE = "tokens.bin";

  private final ByteBuffer table;

  TokenTable(byte[] stored) {
    table = ByteBuffer.wrap(stored);
  }

  static byte[] build(Config tokenizer, int count) {
    String[] spellings = new String[count];
    for (Map.Entry<String, JsonNode> entry : tokenizer.get("model").path("vocab").properties()) {
      int id = entry.getValue().intValue();
      if (id >= 0 && id < count) {
        spellings[id] = entry.getKey();
      }
    }
    tokenizer.require(!Arrays.asList(spellings).contains(null), "lacks some tokens");
    int offset = (count + 1) * Integer.BYTES;
    ByteBuffer table = ByteBuffer.allocate(offset + String.join("", spellings).length());
    table.putInt(offset);
    String alphabet = byteAlphabet();
    for (String spelling : spellings) {
      for (int i = 0; i < spelling.length(); i++) {
        table.put(offset++, (byte) alphabet.indexOf(spelling.charAt(i)));
      }
      table.putInt(offset);
    }
    return table.array();
  }

  /** Byte-level BPE spells a printable byte as itself, and the others from U+0100 upwards. */
  private static String byteAlphabet() {
    StringBuilder alphabet = new StringBuilder();
    char substitute = 0x100;
    for (char value = 0; value < 0x100; value++) {
      boolean printable = (value > 0x20 && value < 0x7f) || (value > 0xa0 && value != 0xad);
      alphabet.append(printable ? value : substitute++);
    }
    return alphabet.toString();
  }

  byte[] bytes(int token) {
    return Arrays.copyOfRange(
        table.array(),
        table.getInt(token * Integer.BYTES),
        table.getInt((token + 1) * Integer.BYTES));
  }
}
