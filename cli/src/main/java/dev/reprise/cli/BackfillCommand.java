package dev.reprise.cli;

import dev.reprise.core.State;
import dev.reprise.core.Times;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Reader;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Bucket;
import dev.reprise.search.StoredIndex;
import java.time.Duration;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Take in the objects that were in a stack's bucket before it was deployed.")
final class BackfillCommand implements Callable<Integer> {
  private static final Duration WINDOW = Duration.ofSeconds(27);

  /** Bits a second, by a name's ending. Nothing else is known of an object until it is fetched. */
  private static final Map<Pattern, Long> USUAL_RATES =
      Map.of(
          Pattern.compile("(?is).*\\.(wav|aiff?|flac)"), 700_000L,
          Pattern.compile("(?is).*\\.(mp3|m4[ab]|aac|og[ag]|opus|wma|amr)"), 96_000L,
          Pattern.compile("(?is).*\\.(mp4|m4v|mov|mkv|webm|avi|ts|mts|mpe?g|wmv|3gp)"), 3_000_000L);

  @Mixin Consent consent = new Consent();

  private final Session session;

  BackfillCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (session.isLocal()) {
      throw new RefusedException(
          "a local library watches no bucket. Give --stack NAME, or use `reprise add FOLDER`");
    }
    Engine engine = session.library().engine();
    long objects = 0;
    long bytes = 0;
    Duration media = Duration.ZERO;
    for (Iterator<Bucket.Entry> unknown = engine.operator().unknownObjects().iterator();
        unknown.hasNext();
        objects++) {
      Bucket.Entry object = unknown.next();
      bytes += object.size();
      media = media.plus(guessLength(object));
    }
    session
        .terminal()
        .line(
            String.format(
                Locale.ROOT,
                "Not in the library: %s of %,.1f MB, with about %s of media, guessed from their sizes.",
                Words.counted(objects, "object"),
                bytes / 1e6,
                Times.clock(media.toNanos())));
    Unreadable unreadable = new Unreadable(session.terminal());
    warning(media.plus(held(engine.reader(), unreadable))).ifPresent(session.terminal()::line);
    Duration windowWork =
        engine.targets().check(engine.targets().libraryRecipe()).outputs().stream()
            .map(output -> output.producer().windowWork())
            .reduce(Duration.ZERO, Duration::plus);
    if (objects == 0
        || !consent.isGiven(session, windowWork.multipliedBy(objects + media.dividedBy(WINDOW)))) {
      return unreadable.exitStatus();
    }
    engine.operator().backfill();
    return AuditCommand.run(session, false);
  }

  /** The media that is in the library already. */
  static Duration held(Reader reader, Unreadable unreadable) {
    return reader
        .listings()
        .flatMap(listing -> unreadable.witness(listing).stream())
        .filter(witness -> witness.state() != State.DISCARDED)
        .map(witness -> Duration.ofNanos(witness.durationNs()))
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** For a library that would hold so much media. */
  static Optional<String> warning(Duration total) {
    return total.toHours() < StoredIndex.SERVED_HOURS
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "The library would hold about %,d hours, and a stack's search is made for %,d. Searches would slow down: spread the archive over several stacks, by WatchedPrefix.",
                total.toHours(),
                StoredIndex.SERVED_HOURS));
  }

  private static Duration guessLength(Bucket.Entry object) {
    return USUAL_RATES.entrySet().stream()
        .filter(rate -> rate.getKey().matcher(object.name()).matches())
        .map(rate -> Duration.ofMillis(object.size() * 8000 / rate.getValue()))
        .findFirst()
        .orElse(Duration.ZERO);
  }
}
