package dev.reprise.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Correction;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Edits;
import dev.reprise.core.document.Names;
import dev.reprise.core.document.PictureVector;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchQuery;
import dev.reprise.core.testing.Talk;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How every index must answer queries. */
abstract class QueryContract extends IndexFixture {
  private static List<String> places(Results results) {
    return results.hits().stream()
        .map(hit -> hit.name() + " " + hit.startNs() / Times.SECOND_NS)
        .toList();
  }

  @Test
  void anEmptyLibraryHasNoHits() {
    assertThat(find("anything")).isEqualTo(new Results(List.of(), false, List.of()));
  }

  @Test
  void ranksByWordsAndMeaningTogetherOrByEitherAlone() {
    compass.point("g1", 0);
    publish(
        new Draft("a")
            .says("a near thought", 0.3)
            .says("near, with the zebra", 0.4)
            .says("a far zebra", 1.5)
            .says("the far thought", 1.6));

    assertThat(texts("the zebras"))
        .containsExactly("near, with the zebra", "a near thought", "a far zebra");
    assertThat(texts("the zebras", "by=words"))
        .containsExactly("near, with the zebra", "a far zebra");
    assertThat(texts("the zebras", "by=meaning"))
        .containsExactly("a near thought", "near, with the zebra");
    assertThat(find("the zebras", "by=meaning").hits().get(0).score())
        .isCloseTo(Math.cos(0.3), within(0.002));
    assertThat(texts("the zebras", "min_score=0.5")).hasSize(2);
  }

  @Test
  void theSketchesFindTheNearestOfMany() {
    Random random = new Random(1);
    Draft draft = new Draft("a");
    List<float[]> vectors = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      vectors.add(Synthetic.direction(random, 384));
      draft.says("passage " + i, vectors.get(i));
    }
    publish(draft);

    for (int wanted = 0; wanted < 600; wanted += 85) {
      compass.queries.put("g1", Synthetic.near(vectors.get(wanted), 0.35, random));
      assertThat(texts("query")).startsWith("passage " + wanted);
    }
    assertThat(texts("passage", "by=words", "limit=1000")).hasSize(600).doesNotHaveDuplicates();
  }

  @Test
  void wordsInTheirOrderLeadAmongMoreThanCanBeCandidates() {
    compass.point("g1", 0);
    Draft draft = new Draft("a");
    IntStream.range(0, 300).forEach(i -> draft.says("be to " + i, 0.2));
    publish(draft.says("to be", 0.4));

    assertThat(texts("to be")).startsWith("to be");
    assertThat(texts("to be", "by=words")).startsWith("to be");
  }

  @Test
  void findsWordsAsPeopleTypeThem() {
    publish(new Draft("a").says("Le café").says("東京に行く").says("on c++").says("to be or not"));

    Map.of(
            "CAFE", "Le café",
            "cafe\u0301", "Le café",
            "東京", "東京に行く",
            "\"京に行\"", "東京に行く",
            "title:\"(c++ OR *", "on c++",
            "to be", "to be or not")
        .forEach((query, text) -> assertThat(texts(query)).as(query).containsExactly(text));
    assertThat(texts("?!")).isEmpty();
    String longest =
        IntStream.range(0x6771, 0x6771 + SearchQuery.MAX_TEXT_CHARS)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    assertThat(texts(longest)).hasSize(1);
    assertThat(texts("\"" + longest.substring(2) + "\"")).isEmpty();
  }

  @Test
  void aWordThatIsNowhereFindsThoseOneLetterAwayUnlessItIsQuoted() {
    publish(new Draft("a").says("the Guttenberg press").says("a horse").says("a house"));

    assertThat(find("Gutenberg").hits())
        .map(Hit::highlights)
        .containsExactly(List.of(new Hit.Range(4, 14)));
    assertThat(texts("\"Gutenberg\"")).isEmpty();
    assertThat(texts("horse")).containsExactly("a horse");
  }

  @Test
  void aQuotedPhraseMustOccurAndMayRunOnIntoTheNextPassage() {
    compass.point("g1", 0);
    publish(
        new Draft("a")
            .says("the wall by the sea", 0)
            .says("they mended the sea wall", 3)
            .says("before the storm came", 3));

    assertThat(texts("\"sea wall\"")).containsExactly("they mended the sea wall");
    assertThat(texts("“by the” zebra")).containsExactly("the wall by the sea");
    assertThat(texts("\"wall before the storm\"")).containsExactly("they mended the sea wall");
    assertThat(texts("\"the storm\"")).containsExactly("before the storm came");
    assertThat(texts("\"sea wall\" \"by the\"")).isEmpty();
  }

  @Test
  void aHitHasItsPlaceItsHighlightsAndItsThumbnail() {
    publish(
        new Draft("film")
            .says("nothing")
            .says("🌊 The Seas rose over the sea wall")
            .shows(2, "boat"),
        new Draft("note")
            .of(Timeline.Type.TEXT)
            .has(TextKind.NAME, new Span(100, 111), new TextKind.Value("The lantern")));

    Hit hit = find("the sea \"over the\"", "detail=full").hits().get(0);
    assertThat(hit.highlights())
        .map(range -> hit.text().substring(range.start(), range.end()))
        .containsExactly("Seas", "over the", "sea");
    assertThat(List.of(hit.startNs(), hit.endNs(), hit.thumbnailNs()))
        .containsExactly(10 * Times.SECOND_NS, 20 * Times.SECOND_NS, 10 * Times.SECOND_NS);
    assertThat(hit.details()).isEqualTo(new Hit.Details(List.of(), List.of("boat"), List.of(), 2));
    assertThat(find("lantern").hits())
        .map(
            one ->
                Arrays.<Object>asList(
                    one.startByte(), one.endByte(), one.thumbnailNs(), one.details()))
        .containsExactly(Arrays.asList(100L, 111L, null, null));
  }

  @Test
  void aNamedVectorIsComparedAlone() {
    compass.point("g1", 0);
    publish(
        new Draft("a")
            .says("spoken", 0)
            .has(
                Seen.Description.KIND,
                new Seen.Description(
                    "a quay", List.of("a sailor"), List.of("rowing"), List.of("oar")))
            .means("a quay", Compass.at(0.1))
            .means("a sailor", Compass.at(0.2))
            .means("rowing", Compass.at(0.3))
            .means("oar", Compass.at(0.4)));

    assertThat(texts("query")).containsExactly("spoken", "a quay", "a sailor", "rowing", "oar");
    Map.of(
            "speech",
            "spoken",
            "description",
            "a quay",
            "people",
            "a sailor",
            "actions",
            "rowing",
            "objects",
            "oar")
        .forEach(
            (name, text) -> assertThat(texts("query", "vector=" + name)).containsExactly(text));
  }

  @Test
  void aPictureFindsShotsThatLookLikeItAndATextOnlyThoseOfClip() {
    compass.point("look", 0);
    compass.point("clip", 0);
    publish(
        new Draft("a")
            .by("look")
            .shot()
            .has(PictureVector.KIND, PictureVector.of(Compass.at(2), false))
            .shot()
            .has(PictureVector.KIND, PictureVector.of(Compass.at(0.2), false)),
        new Draft("b")
            .by("clip")
            .shot()
            .has(PictureVector.KIND, PictureVector.of(Compass.at(Math.acos(0.21)), true))
            .shot()
            .has(PictureVector.KIND, PictureVector.of(Compass.at(Math.acos(0.32)), true)));

    assertThat(places(find("goat"))).containsExactly("b 10");
    assertThat(compass.asked).containsExactly("clip");
    assertThat(places(find("goat", "vector=picture"))).containsExactly("b 10");
    assertThat(places(index().find(SearchQuery.ofPicture(new byte[1], List.of()))))
        .containsExactly("a 10");
  }

  @Test
  void filtersNarrowTheSearch() {
    publish(
        new Draft("talks/one")
            .with(Map.of("team", "Sales"))
            .says("word")
            .shows(1, "person", "dog")
            .says("word")
            .shows(3, "person")
            .has(
                Seen.Labels.KIND, new Seen.Labels(List.of(new Seen.Label("tabby, tabby cat", 0.9))))
            .says("word")
            .shows(0),
        new Draft("talks/two")
            .with(Map.of("team", "legal"))
            .says("word")
            .has("vector_labels", new Seen.Labels(List.of(new Seen.Label("Cooking", 0.3)))),
        new Draft("tälk").says("word"));

    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("document=" + Digests.id("talks/two"), "talks/two 0");
    expected.put("prefix=talks/t&prefix=ta\u0308", "talks/two 0, tälk 0");
    expected.put("prefix=" + "x".repeat(900), "");
    expected.put("from=10&to=0:20", "talks/one 10");
    expected.put("from=15s", "talks/one 10, talks/one 20");
    expected.put("object=Dog", "talks/one 0");
    expected.put("object=person&people=2+", "talks/one 10");
    expected.put("people=0", "talks/one 20");
    expected.put("people=0-1", "talks/one 0, talks/one 20");
    expected.put("label=tabby cat&label=cooking", "talks/one 10, talks/two 0");
    expected.put("meta.Team=sales&to=5", "talks/one 0");
    expected.put("type=audio", "talks/two 0, tälk 0");
    expected.put("object=dog&type=audio", "");
    expected.forEach(
        (filters, places) ->
            assertThat(String.join(", ", places(find("word", filters.split("&", -1)))))
                .as(filters)
                .isEqualTo(places));
  }

  @Test
  void speakersAreFilteredByLabelAndFoundByTheirConfirmedNames() {
    Diarization voices = Talk.voices("voice", 0, 1);
    Draft call =
        new Draft("call")
            .says("the budget")
            .says("the budget too")
            .has(Diarization.KIND, Span.ALL, voices);
    publish(call);
    assertThat(places(find("budget", "speaker=speaker 2"))).containsExactly("call 10");
    assertThat(texts("speaker 2")).isEmpty();

    publish(
        call.with(
            Edits.NONE.with(
                Names.of(
                    Draft.CONTENT, new Speakers(voices, Map.of()), List.of("Ann", "Zoë Li")))));

    assertThat(places(find("budget", "speaker=ZOË LI"))).containsExactly("call 10");
    assertThat(places(find("zoe budget"))).containsExactly("call 10", "call 0");
    assertThat(find("ann", "detail=full").hits().get(0).details().speakers())
        .containsExactly("Ann");
  }

  @Test
  void aCorrectionReplacesItsWordsBeforeTheyAreEmbeddedAgain() {
    compass.point("g1", 0);
    Correction mended =
        new Correction(
            new Span(0, 10 * Times.SECOND_NS), null, " whether", " weather", Draft.CONTENT);

    publish(new Draft("a").says("whether", 0).with(Edits.NONE.with(List.of(mended))));

    assertThat(texts("weather whether")).containsExactly("weather");
  }

  @Test
  void pagesFollowEachOther() {
    Draft draft = new Draft("a");
    IntStream.range(0, 25).forEach(i -> draft.says("word " + i));
    publish(draft);

    List<Results> pages = Stream.of(0, 10, 20).map(from -> find("word", "offset=" + from)).toList();

    assertThat(pages).map(Results::more).containsExactly(true, true, false);
    assertThat(pages.stream().flatMap(page -> page.hits().stream()))
        .isEqualTo(find("word", "limit=25").hits())
        .hasSize(25);
  }

  @Test
  void everyDocumentStaysFindableWhileTheModelChanges() {
    compass.point("g1", 0);
    compass.point("g2", 3);
    publish(new Draft("a").says("old match", 0).says("old miss", 3));
    publish(new Draft("b").by("g2").says("new miss", 0).says("new match", 3));
    assertThat(texts("query")).containsExactly("old match", "new match");

    compass.queries.remove("g1");
    assertThat(texts("old")).contains("old match", "old miss");
    assertThat(find("old").notes())
        .containsExactly("searching by words alone where a/b was used: it is not here");

    publish(new Draft("a").by("g2").says("old match", 3).says("old miss", 0));
    assertThat(texts("query")).containsExactly("old match", "new match");
    assertThat(find("query").notes()).isEmpty();
  }

  @Test
  void aPassageThatTwoOutputsEmbeddedIsOneHit() {
    compass.point("g1", 0);
    compass.point("g2", 0);
    publish(new Draft("a").says("twice", 0.5).by("g2").means("twice", Compass.at(0)));

    assertThat(find("query", "by=meaning").hits()).map(Hit::score).containsExactly(1.0);
  }
}
