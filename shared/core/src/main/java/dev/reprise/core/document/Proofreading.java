package dev.reprise.core.document;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.state.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What becomes of a document's corrections when the user types something for it.
 *
 * @param places how many differed from what is shown
 */
public record Proofreading(List<Correction> corrections, int places) {
  /** The text takes the place of just those words that begin in its span. */
  public static Proofreading ofSpan(PublishedDocument document, Typed typed) {
    Speakers speakers = document.speakers();
    boolean unsaid = typed.speaker() == null && speakers.areChannels();
    List<Integer> talking =
        document.spoken(typed.span()).stream()
            .flatMap(word -> Stream.ofNullable(word.channel()))
            .distinct()
            .toList();
    Typed placed =
        unsaid && talking.size() == 1
            ? new Typed(typed.span(), talking.get(0) + 1, typed.text())
            : typed;
    return of(document, List.of(placed), typed.span(), typed.span(), false);
  }

  /** The subtitles, in order, take the place of all words from the first of them to the last. */
  public static Proofreading ofSubtitles(PublishedDocument document, List<Typed> cues) {
    Span all = cues.stream().map(Typed::span).reduce(Span::union).orElseThrow();
    Span last = cues.get(cues.size() - 1).span();
    // In an export of a part, a short last subtitle lingers over words that were left out.
    boolean lingers = last.length() == Times.SECOND_NS && last.end() == all.end();
    Span covered = lingers ? new Span(all.start(), last.start()) : all;
    return of(document, cues, covered, Collation.reach(all), true);
  }

  private static Proofreading of(
      PublishedDocument document,
      List<Typed> cues,
      Span covered,
      Span reached,
      boolean allChannels) {
    Content content = document.manifest().content();
    Speakers speakers = document.speakers();
    Map<Span, Speech> heard = document.heard();
    cues.forEach(cue -> check(cue, content, speakers));
    List<Correction> corrections = new ArrayList<>(document.edits().corrections());
    int places = 0;
    for (int speaker = 1; speaker <= (speakers.areChannels() ? speakers.count() : 1); speaker++) {
      Integer channel = speakers.areChannels() ? speaker - 1 : null;
      List<Typed> own =
          cues.stream()
              .filter(cue -> channel == null || Objects.equals(cue.speaker(), channel + 1))
              .toList();
      if (allChannels || !own.isEmpty()) {
        Proof proof = new Proof(channel, content.id());
        heard.forEach(
            (window, speech) ->
                proof.append(
                    window,
                    Mending.stretches(
                        speech,
                        channel,
                        window,
                        document.edits().correctionsIn(window),
                        content.id())));
        new Collation(proof, own, covered, reached).mark();
        places += proof.update(corrections);
      }
    }
    corrections.sort(Comparator.comparingLong(correction -> correction.span().start()));
    return new Proofreading(corrections, places);
  }

  private static void check(Typed cue, Content content, Speakers speakers) {
    String at = "the text at " + Times.clock(Math.max(0, cue.span().start()));
    if (cue.span().start() < 0 || cue.span().start() > content.durationNs()) {
      throw new BadInputException(
          "%s lies outside the recording, which ends at %s. Check that it is for this one"
              .formatted(at, Times.clock(content.durationNs())));
    }
    if (cue.span().length() == 0) {
      throw new BadInputException(at + " ends as it begins. Give it some time");
    }
    Integer speaker = cue.speaker();
    if (speakers.areChannels() && (speaker == null || speaker < 1 || speaker > speakers.count())) {
      throw new BadInputException(
          "%s could be on any channel. Say whose it is, as in \"%s: \""
              .formatted(at, speakers.label(1)));
    }
  }
}
