package dev.reprise.core.document;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a user confirmed for one document's speakers.
 *
 * @param content the content id, within which times can be compared
 * @param result the speaker result that the user saw
 * @param generation of the model that made the vectors
 */
public record Names(String content, String result, String generation, List<Name> names) {
  public static final Names NONE = new Names("", "", "", List.of());

  /** The least cosine between two recordings of one voice. */
  private static final double SAME_VOICE = 0.6;

  private static final int MOST_ANCHORS = 24;
  private static final double LEAST_ANCHORED = 0.6;
  private static final int LONGEST_NAME = 100;
  private static final Pattern UNPRINTABLE = Pattern.compile("\\R|\\p{Cc}");
  private static final Pattern BLANK = Pattern.compile("[\\p{Z}\\p{Cf}]*");

  /**
   * One speaker's name.
   *
   * @param anchors their longest turns, by which they are found after a change of model
   */
  public record Name(int speaker, String name, @Nullable String vector, List<Span> anchors) {
    /** Whatever the letter case, and however accents were typed. */
    public boolean is(String typed) {
      return composed(name).equalsIgnoreCase(composed(typed.strip()));
    }

    private static String composed(String text) {
      return Normalizer.normalize(text, Normalizer.Form.NFC);
    }
  }

  /** A name, and the cosine between its voice and another. */
  public record Likeness(String name, double score) {}

  /**
   * Takes a label for each speaker, in order.
   *
   * @throws BadInputException if they are not that
   */
  public static Names of(String content, Speakers speakers, List<String> labels) {
    if (labels.size() != speakers.count()) {
      throw new BadInputException(
          "it has %s speaker%s, and %s named. Give one name for each, in order"
              .formatted(
                  speakers.count(),
                  speakers.count() == 1 ? "" : "s",
                  labels.size() == 1 ? "1 was" : labels.size() + " were"));
    }
    List<Name> names = new ArrayList<>();
    for (String label : labels) {
      int speaker = names.size() + 1;
      List<Span> anchors =
          speakers.turns(speaker, Span.ALL).stream()
              .map(Diarization.Turn::span)
              .sorted(Comparator.comparingLong(Span::length).reversed())
              .limit(MOST_ANCHORS)
              .toList();
      String vector = speakers.found().voices().get(speaker - 1).vector();
      names.add(new Name(speaker, checked(label, "name " + speaker), vector, anchors));
    }
    return new Names(content, speakers.result(), speakers.found().generation(), names);
  }

  /**
   * A label without the spaces around it.
   *
   * @throws BadInputException if it cannot open a line
   */
  public static String checked(String label, String what) {
    String fault =
        UNPRINTABLE.matcher(label).find()
            ? "has a line break or another control character"
            : BLANK.matcher(label).matches()
                ? "is blank"
                : label.length() > LONGEST_NAME ? "is too long" : null;
    if (fault != null) {
      throw new BadInputException(
          "%s %s. Give from 1 to %s characters on one line".formatted(what, fault, LONGEST_NAME));
    }
    return label.strip();
  }

  public Names without(String typed) {
    return new Names(
        content, result, generation, names.stream().filter(name -> !name.is(typed)).toList());
  }

  /** The name whose voice is most like a speaker's, if it is like enough to be the same. */
  public Optional<Likeness> likeliest(Diarization found, int speaker) {
    String vector = found.voices().get(speaker - 1).vector();
    if (vector == null || !generation.equals(found.generation())) {
      return Optional.empty();
    }
    float[] voice = Vectors.decode(vector);
    return names.stream()
        .flatMap(
            name ->
                Stream.ofNullable(name.vector())
                    .map(
                        known ->
                            new Likeness(name.name(), Vectors.dot(voice, Vectors.decode(known)))))
        .filter(likeness -> likeness.score() >= SAME_VOICE)
        .max(Comparator.comparingDouble(Likeness::score));
  }

  /** The speakers, with those names that still fit them. */
  Speakers over(String contentId, Diarization found) {
    Speakers unnamed = new Speakers(found, Map.of());
    boolean sameContent = contentId.equals(content);
    Map<Integer, String> fitting = new HashMap<>();
    if (sameContent && unnamed.result().equals(result)) {
      names.forEach(name -> fitting.put(name.speaker(), name.name()));
      return new Speakers(found, fitting);
    }
    Map<Integer, Set<String>> anchored = new HashMap<>();
    for (Name name : sameContent ? names : List.<Name>of()) {
      talkerAt(name.anchors(), unnamed)
          .ifPresent(
              speaker ->
                  anchored.computeIfAbsent(speaker, unused -> new HashSet<>()).add(name.name()));
    }
    for (int speaker = 1; speaker <= unnamed.count(); speaker++) {
      Set<String> claims = anchored.get(speaker);
      // Two people who have become one speaker get neither's name.
      Optional<String> name =
          claims == null
              ? likeliest(found, speaker).map(Likeness::name)
              : claims.stream().findFirst().filter(only -> claims.size() == 1);
      if (name.isPresent()) {
        fitting.put(speaker, name.get());
      }
    }
    return new Speakers(found, fitting);
  }

  private static Optional<Integer> talkerAt(List<Span> anchors, Speakers speakers) {
    long wholeNs = anchors.stream().mapToLong(Span::length).sum();
    ToLongFunction<Integer> talkNs =
        speaker -> anchors.stream().mapToLong(anchor -> speakers.talkNs(speaker, anchor)).sum();
    return speakers
        .numbers()
        .max(Comparator.comparingLong(talkNs))
        .filter(speaker -> talkNs.applyAsLong(speaker) > LEAST_ANCHORED * wholeNs);
  }
}
