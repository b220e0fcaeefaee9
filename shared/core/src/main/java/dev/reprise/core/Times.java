package dev.reprise.core;

import dev.reprise.core.error.RefusedException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as people type and read them. */
public final class Times {
  public static final long SECOND_NS = 1_000_000_000L;
  public static final long MILLISECOND_NS = 1_000_000L;

  private static final String NUMBER = "(\\d{1,6}(?:[.,]\\d{1,9})?)";
  private static final Pattern CLOCK =
      Pattern.compile("(?:(?:(\\d{1,4}):)?(\\d{1,4}):)?" + NUMBER + "()");
  private static final Pattern UNITS =
      Pattern.compile(
          "(?:%1$s ?h ?)?(?:%1$s ?m(?:in)? ?)?(?:%1$s ?s(?:ec)? ?)?(?:%1$s ?ms)?".formatted(NUMBER),
          Pattern.CASE_INSENSITIVE);
  private static final long[] GROUP_NS = {
    3600 * SECOND_NS, 60 * SECOND_NS, SECOND_NS, MILLISECOND_NS
  };

  private Times() {}

  /** Reads {@code 90}, {@code 90s}, {@code 1m30s}, {@code 1:30} or {@code 0:01:30.5}. */
  public static OptionalLong parseNs(String typed) {
    String text = typed.strip();
    Matcher parts = CLOCK.matcher(text);
    if (text.isEmpty() || !(parts.matches() || parts.usePattern(UNITS).matches())) {
      return OptionalLong.empty();
    }
    long ns = 0;
    for (int i = 0; i < GROUP_NS.length; i++) {
      String number = parts.group(i + 1);
      if (number != null && !number.isEmpty()) {
        ns +=
            new BigDecimal(number.replace(',', '.'))
                .multiply(BigDecimal.valueOf(GROUP_NS[i]))
                .longValue();
      }
    }
    return OptionalLong.of(ns);
  }

  /** As a player shows it: {@code 4:05} or {@code 1:04:05}. */
  public static String clock(long ns) {
    Duration time = Duration.ofNanos(ns);
    return time.toHours() == 0
        ? String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart())
        : String.format(
            Locale.ROOT,
            "%d:%02d:%02d",
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart());
  }

  /** As {@link #parseNs}, but what is no time is refused under the name that the user gave it. */
  public static long typedNs(String name, String typed) {
    return parseNs(typed)
        .orElseThrow(
            () -> new RefusedException("give " + name + " a time such as 90, 1m30s or 1:30"));
  }

  /** From the start, or to the end, where one is not given. */
  public static Span typedSpan(@Nullable String from, @Nullable String to) {
    long start = from == null ? 0 : typedNs("from", from);
    long end = to == null ? Long.MAX_VALUE : typedNs("to", to);
    if (end <= start) {
      throw new RefusedException("give from a time that is before to");
    }
    return new Span(start, end);
  }
}
