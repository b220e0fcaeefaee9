package dev.reprise.search;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Aspect;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.search.Hit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.lucene.document.Document;
import org.apache.lucene.util.VectorUtil;

/** Made-up recordings of an hour each: words by Zipf's law, and vectors that point anywhere. */
final class SyntheticSpeech {
  /** Nine thousand words, which is about what people say in an hour. */
  static final int PASSAGES_AN_HOUR = 600;

  private static final int WORDS_A_PASSAGE = 15;
  private static final int VOCABULARY = 50_000;
  private static final int COMMONEST_RANK = 20;
  private static final int DIMENSIONS = 384;
  private static final List<String> COMMON =
      List.of("the", "the", "the", "of", "and", "to", "a", "in", "that", "is", "it", "was", "you");

  private final Random random;
  private final float[] noise = new float[1 << 22];

  SyntheticSpeech(long seed) {
    random = new Random(seed);
    for (int i = 0; i < noise.length; i++) {
      noise[i] = (float) random.nextGaussian();
    }
  }

  static String id(int hour) {
    return "synthetic-" + hour;
  }

  List<Document> hour(int hour, Model model) {
    Space space = new Space(Space.Kind.TEXTS, model);
    List<String> tags = Fields.tags(Timeline.Type.AUDIO, Map.of("team", "team " + hour % 10));
    long lengthNs = 3600 * Times.SECOND_NS / PASSAGES_AN_HOUR;
    List<Document> entries = new ArrayList<>();
    for (int i = 0; i < PASSAGES_AN_HOUR; i++) {
      Entry entry =
          new Entry(
              id(hour),
              "recordings/" + id(hour) + ".mp3",
              Timeline.Type.AUDIO,
              Aspect.SPEECH,
              new Span(i * lengthNs, (i + 1) * lengthNs),
              words(WORDS_A_PASSAGE),
              new Hit.Details(List.of("Speaker " + (1 + i % 3)), List.of(), List.of(), null));
      Document fields = Fields.of(entry, words(Entries.RUN_ON_WORDS), tags);
      Fields.addVector(fields, space, vector());
      entries.add(fields);
    }
    return entries;
  }

  String words(int count) {
    StringJoiner words = new StringJoiner(" ");
    for (int i = 0; i < count; i++) {
      words.add(random.nextDouble() < 0.4 ? COMMON.get(random.nextInt(COMMON.size())) : word());
    }
    return words.toString();
  }

  private String word() {
    double spread = (double) VOCABULARY / COMMONEST_RANK;
    StringBuilder word = new StringBuilder();
    for (int rank = (int) (COMMONEST_RANK * Math.pow(spread, random.nextDouble()));
        rank > 0;
        rank /= 48) {
      word.append("bdfgklmnprtv".charAt(rank % 12)).append("aiou".charAt(rank / 12 % 4));
    }
    return word.toString();
  }

  /** Drawing each value afresh would take longer than indexing it. */
  private float[] vector() {
    int one = random.nextInt(noise.length - DIMENSIONS);
    int other = random.nextInt(noise.length - DIMENSIONS);
    float[] vector = new float[DIMENSIONS];
    for (int i = 0; i < DIMENSIONS; i++) {
      vector[i] = noise[one + i] + noise[other + i];
    }
    return VectorUtil.l2normalize(vector);
  }
}
