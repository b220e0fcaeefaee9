package dev.reprise.core.document;

import dev.reprise.core.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code diarize} output: who spoke when, in the whole recording.
 *
 * @param generation of the model that made the vectors. Those of two generations do not compare
 * @param voices in order of first speech. The first is speaker 1
 * @param turns in order of start. Those of two speakers may overlap
 */
public record Diarization(String generation, List<Voice> voices, List<Turn> turns) {
  public static final String KIND = "diarize";
  public static final Diarization NONE = new Diarization("", List.of(), List.of());

  /**
   * One speaker.
   *
   * @param vector little-endian 32-bit floats in Base64, of unit length
   * @param pitchHz the median
   * @param channel its name, if the speaker is a channel of the recording
   */
  public record Voice(
      @Nullable String vector, @Nullable Integer pitchHz, @Nullable String channel) {}

  /** A stretch in which one speaker talks. */
  public record Turn(int speaker, long startNs, long endNs, Grade grade) {
    public Span span() {
      return new Span(startNs, endNs);
    }
  }

  /** How sure it is who spoke. */
  public enum Grade {
    LOW,
    MEDIUM,
    HIGH
  }

  /** The speakers of a transcript whose channels were heard apart. Any other has none. */
  public static Diarization ofChannels(List<Speech> windows) {
    List<String> names =
        windows.stream()
            .map(Speech::channels)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(List.of());
    List<Turn> turns = new ArrayList<>();
    for (Speech window : windows) {
      for (List<Token> sentence : Sentences.of(window.tokens(null, null))) {
        Integer channel = sentence.get(0).channel();
        Span said = Token.extent(sentence);
        if (channel != null) {
          turns.add(new Turn(channel + 1, said.start(), said.end(), Grade.HIGH));
        }
      }
    }
    turns.sort(Comparator.comparingLong(Turn::startNs));
    return new Diarization(
        "", names.stream().map(name -> new Voice(null, null, name)).toList(), turns);
  }
}
