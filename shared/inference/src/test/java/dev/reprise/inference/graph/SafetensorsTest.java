package dev.reprise.inference.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.testing.SafetensorsWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetensorsTest {
  private static final byte[] VALID =
      new SafetensorsWriter().add("w", "F32", List.of(2, 3), new byte[24]).bytes();

  private static float[] read(byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile("weights", ".safetensors"), bytes);
    try (Safetensors weights = Safetensors.open(file)) {
      return weights.tensor("w").values();
    } finally {
      Files.delete(file);
    }
  }

  @Property(tries = 50, seed = "1")
  void readsBackAnyTensor(
      @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 1, max = 5) Integer> shape,
      @ForAll Random random)
      throws IOException {
    float[] values = new float[shape.stream().reduce(1, (a, b) -> a * b)];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat();
    }
    SafetensorsWriter writer = new SafetensorsWriter().add("odd", "U8", List.of(3), new byte[3]);

    assertThat(read(writer.add("w", shape, values).bytes())).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource({"F16, 0xc100, -2.5", "F16, 0x0001, 5.9604645e-8", "BF16, 0xc020, -2.5"})
  void widensHalfPrecision(String dtype, int bits, float expected) throws IOException {
    byte[] data = {(byte) bits, (byte) (bits >> 8)};

    assertThat(read(new SafetensorsWriter().add("w", dtype, List.of(1), data).bytes()))
        .containsExactly(expected);
  }

  @Property(seed = "1")
  void refusesAFileCutAnywhere(@ForAll @IntRange(min = 1, max = 85) int missing) {
    assertThatThrownBy(() -> read(Arrays.copyOf(VALID, VALID.length - missing)))
        .isInstanceOf(RefusedException.class);
  }

  @Property(tries = 500, seed = "1")
  void readsOrRefusesAnAlteredHeader(@ForAll @IntRange(max = 62) int index, @ForAll byte value) {
    byte[] altered = VALID.clone();
    altered[index] = value;

    assertThat(catchThrowable(() -> assertThat(read(altered)).hasSize(6)))
        .matches(thrown -> thrown == null || thrown instanceof RefusedException);
  }

  @Property(tries = 300, seed = "1")
  void refusesShapesAndOffsetsThatDoNotFit(
      @ForAll @Size(max = 3) List<Long> shape, @ForAll long start, @ForAll long end) {
    Map<String, Object> entry =
        Map.of("dtype", "F32", "shape", shape, "data_offsets", List.of(start, end));
    byte[] file = SafetensorsWriter.file(Json.bytes(Map.of("w", entry)), new byte[3]);

    assertThatThrownBy(() -> read(file)).isInstanceOf(RefusedException.class);
  }
}
