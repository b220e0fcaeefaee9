package dev.reprise.inference.ocr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StripsTest {
  private static final int SIDE = 200;

  @Property(tries = 40, seed = "6")
  void findsABarAtItsPlaceAndAngle(@ForAll @IntRange(min = -55, max = 110) int degrees) {
    double angle = Math.toRadians(degrees);
    float[] odds = new float[SIDE * SIDE];
    for (int i = 0; i < odds.length; i++) {
      int row = i / SIDE;
      double x = i % SIDE + 0.5 - 90;
      double y = row + 0.5 - 110;
      boolean inside =
          Math.abs(x * Math.cos(angle) + y * Math.sin(angle)) < 60
              && Math.abs(y * Math.cos(angle) - x * Math.sin(angle)) < 6;
      odds[i] = inside ? 0.9f : 0;
    }
    odds[0] = 1;

    assertThat(new Strips(odds, SIDE, 2, 2).find())
        .singleElement()
        .satisfies(
            strip -> {
              assertThat(strip.angle()).isCloseTo(angle, within(0.01));
              assertThat(Math.hypot(strip.x() - 180, strip.y() - 220)).isLessThan(2);
              assertThat(strip.length()).isBetween(260.0, 275.0);
            });
  }
}
