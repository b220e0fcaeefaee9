package dev.reprise.inference.speech;

/**
 * What the decoder expects after one token. All probabilities are shares of the whole vocabulary.
 *
 * @param specials the probability of each token from {@code firstSpecial} on
 * @param attention how much the model listened to each frame
 */
@SuppressWarnings("ArrayRecordComponent")
record Prediction(
    int bestText, float bestTextOdds, int firstSpecial, float[] specials, float[] attention) {
  float odds(int special) {
    return specials[special - firstSpecial];
  }
}
