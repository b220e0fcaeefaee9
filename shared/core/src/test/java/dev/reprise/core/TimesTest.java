package dev.reprise.core;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "90|90000",
        "90s|90000",
        "1.5M|90000",
        "1m 30s|90000",
        "1:30|90000",
        "0:01:30,5|90500",
        "2h|7200000",
        "250ms|250",
        "1 min|60000"
      })
  void readsTimesAsPeopleTypeThem(String typed, long ms) {
    assertThat(Times.parseNs(typed)).hasValue(ms * Times.MILLISECOND_NS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "s", "-5", "1:2:3:4", "soon", "1e9", "99999999999999999999"})
  void refusesTheRest(String typed) {
    assertThat(Times.parseNs(typed)).isEmpty();
  }

  @Property(seed = "1", tries = 200)
  void readsBackItsOwnClock(@ForAll @LongRange(max = 1_000_000) long seconds) {
    assertThat(Times.parseNs(Times.clock(seconds * Times.SECOND_NS)))
        .hasValue(seconds * Times.SECOND_NS);
  }
}
