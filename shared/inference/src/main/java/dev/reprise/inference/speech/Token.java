package dev.reprise.inference.speech;

import java.util.List;

/** A token that was chosen, its probability, and how much the model listened to each frame. */
@SuppressWarnings("ArrayRecordComponent")
record Token(int id, boolean isText, float odds, float[] attention) {
  static double meanLogOdds(List<Token> tokens) {
    return tokens.stream()
        .mapToDouble(token -> StrictMath.log(token.odds()))
        .average()
        .orElse(Double.NEGATIVE_INFINITY);
  }
}
