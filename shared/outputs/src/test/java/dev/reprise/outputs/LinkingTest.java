package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.Times;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Linking, on made-up voices whose vectors are about as noisy as real ones. */
class LinkingTest {
  private static final long S = Times.SECOND_NS;
  private static final int WIDTH = 192;

  private final Random random = new Random(1);
  private final Map<Integer, float[]> voices = new HashMap<>();

  private float[] noise() {
    float[] vector = new float[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
      vector[i] = (float) random.nextGaussian();
    }
    return Vectors.unit(vector);
  }

  private Stretch stretch(int person, long startNs, long endNs, int track, int aloneMs) {
    float[] voice = voices.computeIfAbsent(person, unused -> noise());
    float[] heard = noise();
    for (int i = 0; i < WIDTH; i++) {
      heard[i] = voice[i] + 0.75f * heard[i];
    }
    return new Stretch(
        startNs, endNs, track, aloneMs, aloneMs, 100 + person, Vectors.encode(Vectors.unit(heard)));
  }

  /** Windows of ten stretches of two seconds, each of the person that {@code who} gives. */
  private List<Stretch.Window> talk(int stretches, IntUnaryOperator who) {
    return IntStream.range(0, stretches / 10)
        .mapToObj(
            window ->
                new Stretch.Window(
                    IntStream.range(window * 10, window * 10 + 10)
                        .mapToObj(
                            i ->
                                stretch(
                                    who.applyAsInt(i),
                                    2 * S * i,
                                    2 * S * (i + 1),
                                    who.applyAsInt(i) % 3,
                                    2000))
                        .toList()))
        .toList();
  }

  @Test
  void keepsEachPersonFromStartToEndOfALongRecordingEvenOneWhoSaysLittle() {
    IntUnaryOperator who = i -> i >= 1500 && i < 1510 ? 7 : i / 5 % 4;

    Diarization found = Linking.of(talk(2000, who), 0, "g");

    assertThat(found.voices())
        .map(Diarization.Voice::pitchHz)
        .containsExactly(100, 101, 102, 103, 107);
    assertThat(found.turns())
        .allSatisfy(
            turn -> {
              int person = who.applyAsInt((int) (turn.startNs() / (2 * S)));
              assertThat(turn.speaker()).isEqualTo(Math.min(5, person + 1));
              assertThat(turn.span().length()).isEqualTo(person == 7 ? 20 * S : 10 * S);
              assertThat(turn.grade()).isEqualTo(Diarization.Grade.HIGH);
            });
  }

  @Test
  void aStrayNoiseIsNoSpeakerAndItsTurnIsGradedLow() {
    List<Stretch.Window> windows = new ArrayList<>(talk(100, i -> 0));
    windows.add(new Stretch.Window(List.of(stretch(9, 210 * S, 212 * S, 0, 2000))));

    Diarization found = Linking.of(windows, 0, "g");

    assertThat(found.voices()).hasSize(1);
    assertThat(found.turns())
        .map(Diarization.Turn::grade)
        .containsExactly(Diarization.Grade.HIGH, Diarization.Grade.LOW);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void takesTheCountFromTheRecipe(int count) {
    assertThat(Linking.of(talk(60, i -> i / 5 % 3), count, "g").voices()).hasSize(count);
  }

  @Test
  void whoTalksOverSomeoneIsSomeoneElse() {
    List<Stretch.Window> windows = new ArrayList<>(talk(20, i -> i / 10));
    windows.add(
        new Stretch.Window(
            List.of(
                stretch(0, 50 * S, 52 * S, 0, 1500), stretch(0, 51 * S, 51 * S + S / 2, 1, 0))));

    assertThat(Linking.of(windows, 0, "g").turns())
        .map(Diarization.Turn::speaker)
        .containsExactly(1, 2, 1, 2);
  }

  @Test
  void silenceHasNoSpeakersAndOneWordHasOne() {
    assertThat(Linking.of(List.of(new Stretch.Window(List.of())), 2, "g").voices()).isEmpty();
    List<Stretch.Window> word = List.of(new Stretch.Window(List.of(stretch(0, 0, S / 4, 0, 0))));
    assertThat(Linking.of(word, 0, "g").voices()).hasSize(1);
    assertThat(Linking.of(word, 3, "g").voices()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {80, 125, 220, 400})
  void findsThePitchOfAVowelAndNoneInNoise(int hertz) {
    float[] vowel = new float[4000];
    float[] hiss = new float[vowel.length];
    for (int i = 0; i < vowel.length; i++) {
      double turn = 2 * Math.PI * hertz * i / 16_000;
      hiss[i] = (float) random.nextGaussian();
      vowel[i] =
          (float) (Math.sin(turn) + Math.sin(2 * turn) + 0.7 * Math.sin(3 * turn) + 0.1 * hiss[i]);
    }

    assertThat(Pitch.median(vowel, IntStream.of(0, 1000, 2000, 3999)))
        .isCloseTo(hertz, within(hertz / 50));
    assertThat(Pitch.median(hiss, IntStream.of(0, 1000))).isNull();
  }
}
