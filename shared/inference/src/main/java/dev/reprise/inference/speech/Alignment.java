package dev.reprise.inference.speech;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Shares out frames among tokens, in order, by dynamic time warping over their attention. */
final class Alignment {
  /** Attention under this share of a token's total is background, and not a claim to the frame. */
  private static final float FAINT_SHARE = 0.002f;

  /** What a timestamp scores for any frame, so that pauses and music fall between the words. */
  private static final float PAUSE_SCORE = 0.15f;

  private Alignment() {}

  /** The frame at which each token starts, followed by the one at which the last ends. */
  static int[] boundaries(List<Token> tokens, int frames) {
    float[] norms = norms(tokens, frames);
    // best[f] is the highest score with which the tokens so far can cover the frames before f.
    float[] best = new float[frames + 1];
    Arrays.fill(best, 1, best.length, Float.NEGATIVE_INFINITY);
    BitSet covers = new BitSet();
    // One more row takes whatever follows the last token.
    for (int row = 0; row <= tokens.size(); row++) {
      boolean real = row < tokens.size();
      float[] attention = real ? tokens.get(row).attention() : new float[frames];
      boolean isText = real && tokens.get(row).isText();
      for (int frame = 0; frame < frames; frame++) {
        float claim = attention[frame] / norms[frame];
        float extended = best[frame] + (isText ? claim : Math.max(PAUSE_SCORE, claim));
        if (extended > best[frame + 1]) {
          best[frame + 1] = extended;
          covers.set(row * frames + frame);
        }
      }
    }
    int[] boundaries = new int[tokens.size() + 1];
    int frame = frames;
    for (int row = tokens.size(); row >= 0; row--) {
      while (frame > 0 && covers.get(row * frames + frame - 1)) {
        frame--;
      }
      boundaries[row] = frame;
    }
    return boundaries;
  }

  /** Dividing by these evens out frames that draw the attention of many tokens. */
  private static float[] norms(List<Token> tokens, int frames) {
    float total = 0;
    for (float weight : tokens.get(0).attention()) {
      total += weight;
    }
    float[] norms = new float[frames];
    for (Token token : tokens.stream().filter(Token::isText).toList()) {
      float[] attention = token.attention();
      for (int frame = 0; frame < frames; frame++) {
        norms[frame] += attention[frame] * attention[frame];
      }
    }
    for (int frame = 0; frame < frames; frame++) {
      norms[frame] = (float) Math.sqrt(norms[frame]) + total * FAINT_SHARE;
    }
    return norms;
  }
}
