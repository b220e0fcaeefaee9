package dev.reprise.inference.voice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.testing.TestFiles;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.testing.Models;
import dev.reprise.media.testing.TestAudio;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The references are from kaldi-native-fbank, and from ONNX Runtime in Python on those features.
 */
class VoiceModelsTest {
  @TempDir Path cache;

  private PreparedModel model(String name) {
    return Models.prepare("csukuangfj/" + name, TestFiles.outside("../models"), cache);
  }

  @Test
  void theFeaturesAreKaldisAndTheVectorKeepsItsSigns() {
    float[] clip = TestAudio.decode(TestFiles.outside("librispeech/1688-142285-0002.flac"));

    try (VoiceEncoder encoder = VoiceEncoder.open(model("speaker-embedding-models"))) {
      float[] features = encoder.features(clip);

      assertThat(features).hasSize(282 * 80);
      assertThat(
              new float[] {
                features[8000], features[8001], features[8020], features[8040], features[8079]
              })
          .containsExactly(
              new float[] {-6.928f, -7.351f, -11.349f, -14.009f, -6.54f}, within(0.005f));
      assertThat(Arrays.copyOf(encoder.embed(features, sample -> true), 6))
          .containsExactly(
              new float[] {0.0083f, -0.0522f, -0.0213f, 0.0748f, 0.049f, 0.0102f}, within(0.0005f));
      assertThat(encoder.embed(encoder.features(new float[3]), sample -> false)).hasSize(192);
    }
  }

  @Test
  void aCallIsOnTwoTracksAndSilenceOnNone() {
    float[] call = TestAudio.decode(TestFiles.outside("pyannote/sample.wav"));

    try (Segmenter segmenter = Segmenter.open(model("sherpa-onnx-pyannote-segmentation-3-0"))) {
      Tracks tracks = segmenter.segment(call);
      IntFunction<List<Integer>> at =
          second ->
              IntStream.range(0, 3)
                  .filter(track -> tracks.talking().get(track).get(Tracks.framesIn(second)))
                  .boxed()
                  .toList();

      assertThat(at.apply(3)).isEmpty();
      assertThat(at.apply(12)).hasSize(1).isEqualTo(at.apply(20)).isNotEqualTo(at.apply(16));
      assertThat(at.apply(16)).hasSize(1).isEqualTo(at.apply(25));
      for (int samples : new int[] {0, 1, 160_001, 170_000}) {
        assertThat(segmenter.segment(new float[samples]).talking()).allMatch(BitSet::isEmpty);
      }
    }
  }
}
