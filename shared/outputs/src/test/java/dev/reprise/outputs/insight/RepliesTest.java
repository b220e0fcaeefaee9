package dev.reprise.outputs.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Quote;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What models really send back. */
class RepliesTest {
  private static final List<Quote> SHOWN =
      List.of(
          new Quote(Place.of(new Span(0, 9), true), "The keeper lit the lamp."),
          new Quote(Place.of(new Span(9, 20), true), "A fishing boat broke apart on the rocks."));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "The storm",
        "\"The storm.\"",
        "**Title:** The storm",
        "# The storm\nIt tells of",
        "Here is a title:\r\n\r\n“The storm”"
      })
  void aTitleLosesItsDressing(String reply) {
    assertThat(ChapterList.title(reply)).isEqualTo("The storm");
  }

  @Test
  void anEventIsTiedToTheLineThatItCitesOrRepeatsAndIsOtherwiseDropped() {
    String reply =
        "The events are:\n1. A boat hits the rocks [77]\n- Light is made [1]\n- Pirates land at night\n- Light is made [1]";
    assertThat(Events.parse(reply, SHOWN))
        .extracting(event -> event.place().startByte() + " " + event.text())
        .containsExactly("0 Light is made", "9 A boat hits the rocks");
    assertThat(Events.parse("None.", SHOWN)).isEmpty();
    assertThatThrownBy(() -> Events.parse("I cannot help with that.", SHOWN))
        .isInstanceOf(BadInputException.class);
  }

  @Property(seed = "1", tries = 300)
  void anyReplyIsReadOrSpendsAnAttempt(@ForAll String noise) {
    String reply = noise + " [1]";
    assertThat(ChapterList.title(reply + "x").codePoints().count()).isBetween(1L, 70L);
    try {
      assertThat(Events.parse(reply, SHOWN))
          .allMatch(event -> !event.text().matches(".*\\p{Cc}.*"));
    } catch (BadInputException e) {
      assertThat(e).hasMessageContaining("not what was asked for");
    }
  }
}
