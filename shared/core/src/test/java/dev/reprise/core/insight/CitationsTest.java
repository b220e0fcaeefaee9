package dev.reprise.core.insight;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CitationsTest {
  @Test
  void onlyLinesThatWereShownCanBeCited() {
    String reply = "Goats [3, 9] and sheep [1][3], not cows [0] or [x].";
    assertThat(Citations.in(reply, 4)).containsExactly(3, 1);
    assertThat(Citations.keepingOnly(4, reply))
        .isEqualTo("Goats [3] and sheep [1] [3], not cows or [x].");
  }

  @Property(seed = "1", tries = 300)
  void whatIsKeptCitesWhatTheReplyDid(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> bits = List.of(" word", "[2]", "[7]", "[1, 9]", "[99999999999]", "$1", "\\", "\n");
    String reply =
        random.ints(12, 0, bits.size()).mapToObj(bits::get).collect(Collectors.joining());
    assertThat(Citations.in(Citations.keepingOnly(3, reply), 999))
        .isEqualTo(Citations.in(reply, 3));
  }
}
