package dev.reprise.core.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.SpeakerLine;
import dev.reprise.core.document.Thumbnails;
import dev.reprise.core.document.Token;
import dev.reprise.core.document.Transcript;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Insights;
import dev.reprise.core.plan.Window;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;

/** The published document as one JSON value, written a few parts at a time. */
final class DocumentJson {
  private static final int FORMAT = 1;

  /** Checking and parsing them is half of the work, which another core does meanwhile. */
  private static final int PARTS_AHEAD = 48;

  private final PublishedDocument document;
  private final Span within;
  private final JsonGenerator json;

  private DocumentJson(PublishedDocument document, Span within, JsonGenerator json) {
    this.document = document;
    this.within = within;
    this.json = json;
  }

  static void write(PublishedDocument document, Span within, OutputStream out) throws IOException {
    try (JsonGenerator json =
        Json.MAPPER
            .createGenerator(out)
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)
            // What a damaged part cut short must not look whole.
            .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)) {
      new DocumentJson(document, within, json).write();
    }
    out.write('\n');
  }

  private void write() throws IOException {
    Manifest manifest = document.manifest();
    Content content = manifest.content();
    ForkJoinTask<Map<String, Insights.Report>> insights =
        ForkJoinTask.adapt(Insights.of(document)::all).fork();
    ReadAhead<List<PublishedDocument.Result>> parts =
        new ReadAhead<>(manifest.outputs().stream().flatMap(this::reads).toList(), PARTS_AHEAD);
    json.writeStartObject();
    json.writeNumberField("format", FORMAT);
    json.writeStringField("id", manifest.document());
    json.writeStringField("name", manifest.source().name());
    json.writeNumberField("revision", document.revision());
    json.writeObjectField("health", document.health());
    json.writeObjectField("source", manifest.source());
    json.writeStringField("content_id", content.id());
    json.writeObjectField("type", content.type());
    json.writeStringField("container", content.format());
    json.writeNumberField("duration_ns", content.durationNs());
    json.writeObjectField("notes", content.notes());
    json.writeStringField("plan_id", manifest.plan().id());
    writeWindows();
    writeShots();
    List<Token> spoken = document.spoken(within);
    json.writeObjectField("transcript", Transcript.of(spoken));
    if (document.speakers().count() > 0) {
      json.writeObjectField(
          "speakers",
          document.speakers().describe(within.isAll() ? spoken : document.spoken(Span.ALL)));
      json.writeStringField("speaker_transcript", SpeakerLine.transcript(spoken));
    }
    json.writeObjectField("insights", insights.join());
    json.writeObjectFieldStart("outputs");
    for (Manifest.Entry output : manifest.outputs()) {
      writeOutput(output, parts);
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeWindows() throws IOException {
    json.writeArrayFieldStart("windows");
    List<Window> windows = document.plan().windows();
    for (int ordinal = 0; ordinal < windows.size(); ordinal++) {
      Window window = windows.get(ordinal);
      if (window.span().touches(within)) {
        json.writeStartObject();
        json.writeNumberField("ordinal", ordinal);
        json.writeStringField("id", window.id(document.manifest().content().id()));
        writeSpan(window.span());
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  private void writeShots() throws IOException {
    json.writeArrayFieldStart("shots");
    for (Span shot : document.shots(within)) {
      json.writeStartObject();
      writeSpan(shot);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** The insights already have their outputs' values, which leaves only the failures. */
  private static List<Link> resultParts(Manifest.Entry output) {
    return isInsight(output) && output.coverage().failed() == 0 ? List.of() : output.parts();
  }

  private static boolean isInsight(Manifest.Entry output) {
    return Insight.ofKind(output.kind()).isPresent();
  }

  private Stream<Callable<List<PublishedDocument.Result>>> reads(Manifest.Entry output) {
    boolean failuresOnly = isInsight(output);
    List<String> leftOut = leftOut(output);
    return resultParts(output).stream()
        .map(
            part ->
                () ->
                    document
                        .results(part, within)
                        .filter(result -> result.value() == null || !failuresOnly)
                        .map(result -> without(result, leftOut))
                        .toList());
  }

  /** The transcript already has its words, and thumbnails would outweigh all the rest. */
  private List<String> leftOut(Manifest.Entry output) {
    if (!document.isText()
        && document.wording().map(Manifest.Entry::name).equals(Optional.of(output.name()))) {
      return List.of("phrases");
    }
    return output.kind().equals(Thumbnails.NAME) ? List.of("base64") : List.of();
  }

  /** Each read of a part has values of its own, so they can be cut in place. */
  private static PublishedDocument.Result without(
      PublishedDocument.Result result, List<String> fields) {
    if (result.value() instanceof ObjectNode value) {
      value.remove(fields);
    }
    return result;
  }

  private void writeOutput(Manifest.Entry output, ReadAhead<List<PublishedDocument.Result>> parts)
      throws IOException {
    json.writeObjectFieldStart(output.name());
    json.writeStringField("kind", output.kind());
    json.writeStringField("id", output.id());
    if (output.model() != null) {
      json.writeObjectField("model", output.model());
    }
    json.writeBooleanField("required", output.required());
    json.writeObjectField("coverage", output.coverage());
    json.writeArrayFieldStart("results");
    for (int left = resultParts(output).size(); left > 0; left--) {
      for (PublishedDocument.Result result : parts.next()) {
        writeResult(result);
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeResult(PublishedDocument.Result result) throws IOException {
    json.writeStartObject();
    json.writeNumberField("ordinal", result.ordinal());
    json.writeNumberField("sub_index", result.subIndex());
    writeSpan(result.span());
    if (result.value() == null) {
      json.writeStringField("error", result.error());
    } else {
      json.writeObjectField("value", result.value());
    }
    json.writeEndObject();
  }

  private void writeSpan(Span span) throws IOException {
    String unit = document.isText() ? "byte" : "ns";
    json.writeNumberField("start_" + unit, span.start());
    json.writeNumberField("end_" + unit, span.end());
  }
}
