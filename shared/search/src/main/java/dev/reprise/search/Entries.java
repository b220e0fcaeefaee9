package dev.reprise.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Token;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Model;
import dev.reprise.core.state.Manifest;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.VectorSimilarityFunction;

/** The index's entries: one for each passage. */
final class Entries {
  static final String DOCUMENT = "document";
  static final String WORDS = "words";

  /** Holds the name of the entry's vector field. Each model generation has a field of its own. */
  static final String MODEL = "model";

  private static final String NAME = "name";
  private static final String TEXT = "text";
  private static final String START = "start";
  private static final String END = "end";
  private static final String IS_TEXT = "is_text";
  private static final String CHECKSUM = "checksum";

  private Entries() {}

  /** The embedded passages, and by their words alone those that no output has embedded. */
  static Stream<Document> of(PublishedDocument document) {
    Set<Span> embedded = new HashSet<>();
    Stream<Document> withVectors =
        document.manifest().outputs().stream()
            .filter(output -> output.kind().equals(Passage.KIND))
            .flatMap(
                output ->
                    results(document, output)
                        .map(
                            result -> {
                              embedded.add(result.span());
                              return withVector(document, result, requireNonNull(output.model()));
                            }));
    Stream<Document> plain =
        document.wording().stream()
            .flatMap(
                output ->
                    results(document, output)
                        .map(
                            result ->
                                new Input(
                                    output.kind(), result.span(), requireNonNull(result.value()))))
            .flatMap(input -> Passage.cut(input).stream())
            .filter(words -> !embedded.contains(Token.extent(words)))
            .map(words -> entry(document, Token.extent(words), Token.line(words)));
    return Stream.concat(withVectors, plain);
  }

  private static Stream<PublishedDocument.Result> results(
      PublishedDocument document, Manifest.Entry output) {
    return document.results(output, Span.ALL).filter(result -> result.value() != null);
  }

  private static Document withVector(
      PublishedDocument document, PublishedDocument.Result result, Model model) {
    Passage passage = Json.read(requireNonNull(result.value()), Passage.class);
    Document entry = entry(document, result.span(), passage.text());
    String field = model.generation() + " " + model.name();
    entry.add(new StringField(MODEL, field, Field.Store.NO));
    entry.add(
        new KnnFloatVectorField(field, passage.floats(), VectorSimilarityFunction.DOT_PRODUCT));
    return entry;
  }

  static Model modelOf(String vectorField) {
    int space = vectorField.indexOf(' ');
    return new Model(vectorField.substring(space + 1), vectorField.substring(0, space));
  }

  private static Document entry(PublishedDocument document, Span span, String text) {
    Document entry = new Document();
    entry.add(new StringField(DOCUMENT, document.manifest().document(), Field.Store.YES));
    entry.add(new TextField(WORDS, composed(text), Field.Store.NO));
    entry.add(new StoredField(NAME, document.manifest().source().name()));
    entry.add(new StoredField(TEXT, text));
    entry.add(new StoredField(START, span.start()));
    entry.add(new StoredField(END, span.end()));
    entry.add(new StoredField(IS_TEXT, String.valueOf(document.isText())));
    entry.add(new StoredField(CHECKSUM, checksum(entry)));
    return entry;
  }

  /** Lucene checks its files only when it merges them, and altered words must never be shown. */
  private static String checksum(Document entry) {
    CRC32C crc = new CRC32C();
    Stream.of(DOCUMENT, NAME, TEXT, START, END, IS_TEXT)
        .forEach(field -> crc.update((entry.get(field) + "\n").getBytes(UTF_8)));
    return Long.toHexString(crc.getValue());
  }

  static Hit hit(Document entry, double score) throws CorruptIndexException {
    if (!checksum(entry).equals(entry.get(CHECKSUM))) {
      throw new CorruptIndexException("an entry was altered", CHECKSUM);
    }
    long start = entry.getField(START).numericValue().longValue();
    long end = entry.getField(END).numericValue().longValue();
    boolean isText = Boolean.parseBoolean(entry.get(IS_TEXT));
    return new Hit(
        entry.get(DOCUMENT),
        entry.get(NAME),
        isText ? 0 : start,
        isText ? 0 : end,
        isText ? start : null,
        entry.get(TEXT),
        score);
  }

  static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
