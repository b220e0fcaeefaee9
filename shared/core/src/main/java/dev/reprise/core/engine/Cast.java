package dev.reprise.core.engine;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.reprise.core.Span;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Names;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Speaker;
import dev.reprise.core.document.SpeakerLine;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.document.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A document's speakers, as they are put to the user for naming.
 *
 * @param result is given back with the names, so that they never go to other speakers than these
 * @param confirmed whether all have names
 */
public record Cast(String result, boolean confirmed, List<Member> speakers) {
  /**
   * One speaker.
   *
   * @param line something that they said, unless none of their words were transcribed
   * @param suggestion for one who has no name, that of a known voice which sounds the same
   */
  public record Member(
      @JsonUnwrapped Speaker speaker, @Nullable Sample line, Names.@Nullable Likeness suggestion) {}

  /** A line, and when to listen for it. */
  public record Sample(String text, long startNs, long endNs) {}

  private static final int GOOD_LINE_CHARS = 80;

  static Cast of(PublishedDocument document, Supplier<Collection<Names>> knownVoices) {
    Speakers speakers = document.speakers();
    List<Token> spoken = document.spoken(Span.ALL);
    List<SpeakerLine> lines = SpeakerLine.of(spoken);
    Collection<Names> known =
        speakers.count() == 0 || speakers.areAllNamed() ? List.of() : knownVoices.get();
    List<Member> members = new ArrayList<>();
    for (Speaker speaker : speakers.describe(spoken)) {
      Names.Likeness suggestion =
          known.stream()
              .filter(names -> speaker.name() == null)
              .flatMap(names -> names.likeliest(speakers.found(), speaker.number()).stream())
              .max(Comparator.comparingDouble(Names.Likeness::score))
              .orElse(null);
      members.add(new Member(speaker, sample(lines, speaker.number()), suggestion));
    }
    return new Cast(speakers.result(), speakers.areAllNamed(), members);
  }

  /** The surest line, of a length that tells something. */
  private static @Nullable Sample sample(List<SpeakerLine> lines, int speaker) {
    return lines.stream()
        .filter(line -> line.by().speaker() == speaker)
        .max(
            Comparator.<SpeakerLine, Diarization.Grade>comparing(line -> line.by().grade())
                .thenComparingInt(line -> -Math.abs(line.text().length() - GOOD_LINE_CHARS)))
        .map(line -> new Sample(line.text(), line.span().start(), line.span().end()))
        .orElse(null);
  }
}
