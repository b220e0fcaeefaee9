package dev.reprise.outputs.insight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.document.Aspect;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.export.Format;
import dev.reprise.core.insight.Answer;
import dev.reprise.core.insight.Insights;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.testing.ChatServer;
import dev.reprise.core.testing.Talks;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Insights in the real engine, with a language model on the loopback interface. */
class InsightRunsTest {
  private static final String PLAIN =
      """
      outputs:
        speech: {kind: transcribe}
        summary: {kind: summary}
        chapters: {kind: chapters}
        entities: {kind: entities}
        objects: {kind: object_entities}
        timelines: {kind: entity_timelines}
      """;

  private final World world = new World();
  private ChatServer server;

  @BeforeEach
  void start() throws IOException {
    server = new ChatServer();
    Toolbox toys = world.toolbox;
    List<Kind> kinds = new ArrayList<>(toys.kinds());
    kinds.addAll(
        InsightKinds.all(
            model -> {
              throw new AssertionError(model);
            },
            Map.of()));
    world.toolbox =
        new Toolbox(
            kinds,
            toys.detectors(),
            toys.defaultRecipe(),
            Map.of("stats", Json.tree(Map.of("kind", "stats"))),
            toys.models());
    world.rewire(world.store, world.catalog);
    world.files.put("talks", String.join("\n", Talks.ALL).getBytes(UTF_8));
    world.files.put("tape", ToyMedia.recording(3, 1));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String written(String more) {
    return """
        outputs:
          summary: {kind: summary, %1$s}
          chapters: {kind: chapters, %1$s}
          events: {kind: events, %1$s}
        """
        .formatted(server.keys() + ", required: false" + more);
  }

  private Insights insights(String id) {
    return Insights.of(world.open(id));
  }

  private Map<String, String> outputIds(String id) {
    return world.open(id).manifest().outputs().stream()
        .collect(Collectors.toMap(Manifest.Entry::name, Manifest.Entry::id));
  }

  @Test
  void eachOfTheTwelveHasAValueOrAReason() {
    String id = world.add("talks", PLAIN);
    Map<String, Insights.Report> all = insights(id).all();
    assertThat(all)
        .hasSize(12)
        .allSatisfy(
            (name, report) ->
                assertThat(report.value() == null).isEqualTo(report.absent() != null));
    assertThat(all.get("timelines").value().toString()).contains("Marta Lindqvist");
    assertThat(insights(id).get(" Entity_Timelines")).isEqualTo(all.get("timelines"));
    assertThat(all.get("objects").absent()).contains("objects that were detected");
    assertThat(all.get("names").absent()).contains("--with names");
    assertThat(all.get("events").absent()).contains("endpoint");
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThatThrownBy(() -> insights(id).get("sumary"))
        .hasMessageContaining("Did you mean \"summary\"");
  }

  @Test
  void anInsightFollowsWhatItReadsAndNeverOpensTheSource() {
    String id = world.add("tape", PLAIN);
    assertThat(insights(id).summary().orElseThrow().text()).endsWith(".");
    world.media.decoded.clear();
    world.add("tape", PLAIN.replace("transcribe", "transcribe, shout: true"));
    assertThat(insights(id).summary().orElseThrow().text()).endsWith("!");
    assertThat(world.media.decoded).isEmpty();
  }

  @Test
  void chaptersExportAsVttInWhichATitleStaysText() throws IOException {
    server.model = prompt -> "<b>Q&A --> now";
    String id =
        world.add(
            "tape",
            "outputs:\n  speech: {kind: transcribe}\n  chapters: {kind: chapters, most: 1, "
                + server.keys()
                + "}");
    assertThat(Format.CHAPTERS.text(world.open(id), Span.ALL))
        .isEqualTo("WEBVTT\n\n00:00:00.000 --> 00:01:30.000\n&lt;b&gt;Q&amp;A --&gt; now\n\n");
    world.add("tape", "outputs: {speech: {kind: transcribe}}");
    assertThatThrownBy(() -> Format.CHAPTERS.text(world.open(id), Span.ALL))
        .hasMessageContaining("--with chapters");
  }

  @Test
  void aModelWritesThemOnceForAllRunsAndCopies() {
    String id = world.add("talks", written(""));
    assertThat(insights(id).summary().orElseThrow().text()).isEqualTo("Three talks.");
    assertThat(insights(id).chapters())
        .isNotEmpty()
        .allMatch(chapter -> chapter.title().equals("A talk"));
    assertThat(insights(id).get("events").value().at("/events/0/quote").asText())
        .startsWith("My teacher");
    assertThat(server.prompts).hasSize(1 + 2 * insights(id).chapters().size());

    server.prompts.clear();
    world.add("talks", written(", timeout: 5s"));
    world.files.put("copy", String.join("\n", Talks.ALL).getBytes(UTF_8));
    world.add("copy", written(""));
    world.auditAfterGrace(1);
    assertThat(server.prompts).isEmpty();

    world.add("talks", written("").replace("kind: summary", "kind: summary, revision: 2"));
    assertThat(server.prompts).hasSize(1);
  }

  @Test
  void forcingAsksAgainForThatOneAlone() {
    String id = world.add("talks", written(""));
    for (String reply : List.of("Anew.", "And again.")) {
      server.prompts.clear();
      server.model = prompt -> reply;
      world.engine.operator().force(id, "summary");
      assertThatThrownBy(() -> world.engine.operator().force(id, "summary"))
          .hasMessageContaining("being worked on");
      world.drain();
      world.add("talks", Request.DEFAULT);
      world.auditAfterGrace(1);
      assertThat(insights(id).summary().orElseThrow().text()).isEqualTo(reply);
      assertThat(server.prompts).hasSize(1);
    }
    server.model = prompt -> "";
    world.engine.operator().force(id, "summary");
    world.drain();
    assertThat(insights(id).summary().orElseThrow().text())
        .as("a failure displaces nothing")
        .isEqualTo("And again.");
  }

  @Test
  void forcingComputesNothingThatWasLeftOut() {
    String id =
        world.add("talks", new Request(ToyKinds.recipe(PLAIN), List.of(), List.of("stats")));
    Set<String> before = outputIds(id).keySet();

    world.engine.operator().force(id, "stats");
    world.drain();

    assertThat(outputIds(id).keySet()).isEqualTo(before).doesNotContain("timelines");
  }

  @Test
  void forcingRenewsItsReadersAndAddsWhatIsMissing() {
    String id = world.add("talks", PLAIN);
    Map<String, String> before = outputIds(id);
    for (String name : List.of("entities", "stats")) {
      world.engine.operator().force(id, name);
      world.drain();
    }
    assertThat(outputIds(id).entrySet())
        .filteredOn(output -> !output.getValue().equals(before.get(output.getKey())))
        .extracting(Map.Entry::getKey)
        .containsExactlyInAnyOrder("entities", "timelines", "stats");
    assertThatThrownBy(() -> world.engine.operator().force(id, "speech"))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> world.engine.operator().force(id, "events"))
        .hasMessageContaining("endpoint");
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 503})
  void anOutageSpendsNoAttemptAndRepeatsNoEarlierCall(int status) {
    server.status = call -> call == 3 ? status : 200;
    assertThatThrownBy(() -> world.add("talks", written(""))).isInstanceOf(OutageException.class);
    String id = world.add("talks", Request.DEFAULT);
    assertThat(world.status(id).errors()).isEmpty();
    assertThat(server.prompts).hasSize(2 + 2 * insights(id).chapters().size());
  }

  @Test
  void aModelThatNeverAnswersSpendsNoAttemptAndRepeatsNoEarlierCall() {
    // Only the call that gets no answer has a short time for it.
    server.status = call -> call < 3 ? 200 : 503;
    assertThatThrownBy(() -> world.add("talks", written(""))).isInstanceOf(OutageException.class);
    List<String> answered = List.copyOf(server.prompts.subList(0, 2));
    server.status = call -> 0;
    assertThatThrownBy(() -> world.add("talks", written(", timeout: 1s")))
        .isInstanceOf(OutageException.class);

    server.status = call -> 200;
    String id = world.add("talks", written(""));
    assertThat(world.status(id).errors()).isEmpty();
    assertThat(server.prompts).containsOnlyOnceElementsOf(answered);
    assertThat(Set.copyOf(server.prompts)).hasSize(1 + 2 * insights(id).chapters().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ** ", "<think>Let me see"})
  void aMalformedReplyDegradesThatInsightAloneUntilARetry(String reply) {
    server.model = prompt -> prompt.contains("Summarise") ? reply : ChatServer.obey(prompt);
    String id = world.add("talks", written(""));
    assertThat(world.status(id).degraded()).isTrue();
    assertThat(insights(id).get("summary").absent()).contains("not what was asked for");
    assertThat(insights(id).chapters()).isNotEmpty();
    assertThat(server.prompts).filteredOn(prompt -> prompt.contains("Summarise")).hasSize(3);

    server.model = prompt -> "<think>Hm.</think> Three talks.";
    world.engine.operator().retry(id);
    world.drain();
    assertThat(insights(id).summary().orElseThrow().text()).isEqualTo("Three talks.");
  }

  @Test
  void aPromptHoldsNoMoreThanItMay() {
    world.add(
        "talks", "outputs: {summary: {kind: summary, max_input: 500, " + server.keys() + "}}");
    assertThat(server.prompts.get(0)).hasSizeBetween(500, 700);
  }

  @Test
  void aTextThatIsTooLongIsPublishedWithoutThem() {
    world.files.put("tome", Talks.BREAD.repeat(7000).getBytes(UTF_8));
    String id = world.add("tome", PLAIN);
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(insights(id).get("summary").absent()).contains("4 MiB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{kind: events} | a language model writes events",
        "{kind: summary, model: scribe} | endpoint: missing",
        "{kind: summary, from: [a, b]} | one output of each kind",
        "{kind: stats, endpoint: bedrock} | unknown key",
        "{kind: summary, endpoint: bedrock, region: eu-west-1, model: m, timeout: 1h} | 0.1s to 10m"
      })
  void aWrongRecipeIsRefused(String output, String complaint) {
    String recipe = "outputs: {a: {kind: transcribe}, b: {kind: transcribe}, c: " + output + "}";
    assertThatThrownBy(() -> world.add("talks", recipe))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void insightsDoNotCountAmongTheSixteenOutputs() {
    String sixteen =
        IntStream.range(0, 16)
            .mapToObj(i -> "  o" + i + ": {kind: transcribe}\n")
            .collect(Collectors.joining());
    assertThat(
            insights(world.add("tape", "outputs:\n" + sixteen + "  summary: {kind: summary}"))
                .summary())
        .isPresent();
  }

  private Answer ask(String id, String question) {
    Hit hit =
        new Hit(
            id,
            "talks",
            0,
            0,
            0L,
            63L,
            Talks.BREAD.lines().findFirst().orElseThrow(),
            List.of(),
            1,
            Aspect.SPEECH,
            null,
            null);
    return world
        .engine
        .questions(query -> new Results(List.of(hit, hit), false, List.of()))
        .ask(question, List.of());
  }

  @Test
  void anAnswerIsKeptUntilItsDocumentIsErased() {
    String id = world.add("talks", written(""));
    server.prompts.clear();
    server.model = prompt -> "Zwieback [1].";
    Answer answer = ask(id, "What is baked?");
    assertThat(answer.moments())
        .singleElement()
        .matches(moment -> moment.cited() && moment.text().contains("My teacher"));
    assertThat(ask(id, "What is baked?")).isEqualTo(answer);
    assertThat(server.prompts).hasSize(1);
    assertThat(world.catalog.partitions.toString()).contains("Zwieback");

    world.engine.operator().purge(id);
    assertThat(world.catalog.partitions.toString()).doesNotContain("Zwieback");
    assertThat(ask(id, "What is baked?").moments()).isEmpty();
  }

  @Test
  void aQuestionThatFailsKeepsNothingAndOneWithoutCitationsSaysSo() {
    String id = world.add("talks", written(""));
    world.add("talks", written(", timeout: 1s"));
    server.status = call -> 0;
    assertThatThrownBy(() -> ask(id, "Why?")).isInstanceOf(OutageException.class);
    server.status = call -> 200;
    world.add("talks", written(""));
    server.model = prompt -> " ";
    assertThatThrownBy(() -> ask(id, "Why?")).isInstanceOf(BadInputException.class);
    server.model = prompt -> "Because [5].";
    Answer answer = ask(id, "Why?");
    assertThat(answer.text()).isEqualTo("Because.");
    assertThat(answer.notes()).singleElement().asString().contains("cited no moment");
  }
}
