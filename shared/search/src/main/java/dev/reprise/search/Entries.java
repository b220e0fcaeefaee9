package dev.reprise.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.PictureVector;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Seen;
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

/** The index's entries: one for each passage, and for each shot that CLIP has embedded. */
final class Entries {
  static final String DOCUMENT = "document";
  static final String WORDS = "words";

  /** Holds the name of the entry's vector field. Each model generation has a field of its own. */
  static final String MODEL = "model";

  private static final String OF_PICTURES = " pictures";
  private static final String NAME = "name";
  private static final String TEXT = "text";
  private static final String START = "start";
  private static final String END = "end";
  private static final String IS_TEXT = "is_text";
  private static final String CHECKSUM = "checksum";

  private Entries() {}

  /** The embedded passages, and by their words alone those that no output has embedded. */
  static Stream<Document> of(PublishedDocument document) {
    Set<Seen.Caption> embedded = new HashSet<>();
    Stream<Document> withVectors =
        outputs(document, Set.of(Passage.KIND))
            .flatMap(
                output ->
                    results(document, output)
                        .map(
                            result -> {
                              Passage passage = Json.read(result.value(), Passage.class);
                              embedded.add(new Seen.Caption(result.span(), passage.text()));
                              return withVector(
                                  entry(document, result.span(), passage.text()),
                                  field(output),
                                  passage.floats());
                            }));
    Stream<Document> plain =
        Stream.concat(document.wording().stream(), outputs(document, Seen.KINDS.keySet()))
            .flatMap(output -> results(document, output))
            .flatMap(input -> Passage.cut(input).stream())
            .map(words -> new Seen.Caption(Token.extent(words), Token.line(words)))
            .filter(passage -> !embedded.contains(passage))
            .map(passage -> entry(document, passage.span(), passage.text()));
    Stream<Document> pictures =
        outputs(document, Set.of(PictureVector.KIND)).flatMap(output -> pictures(document, output));
    return Stream.concat(Stream.concat(withVectors, plain), pictures);
  }

  /** The shots whose vectors a text can be compared with. They have no words. */
  private static Stream<Document> pictures(PublishedDocument document, Manifest.Entry output) {
    return results(document, output)
        .flatMap(
            result ->
                Stream.of(Json.read(result.value(), PictureVector.class))
                    .filter(PictureVector::searchable)
                    .map(
                        vector ->
                            withVector(
                                entry(document, result.span(), ""),
                                field(output) + OF_PICTURES,
                                vector.floats())));
  }

  private static Stream<Manifest.Entry> outputs(PublishedDocument document, Set<String> kinds) {
    return document.manifest().outputs().stream().filter(output -> kinds.contains(output.kind()));
  }

  private static Stream<Input> results(PublishedDocument document, Manifest.Entry output) {
    return document
        .results(output, Span.ALL)
        .filter(result -> result.value() != null)
        .map(result -> new Input(output.kind(), result.span(), requireNonNull(result.value())));
  }

  private static String field(Manifest.Entry output) {
    Model model = requireNonNull(output.model());
    return model.generation() + " " + model.name();
  }

  private static Document withVector(Document entry, String field, float[] vector) {
    entry.add(new StringField(MODEL, field, Field.Store.NO));
    entry.add(new KnnFloatVectorField(field, vector, VectorSimilarityFunction.DOT_PRODUCT));
    return entry;
  }

  static Model modelOf(String vectorField) {
    String[] parts = vectorField.split(" ", -1);
    return new Model(parts[1], parts[0]);
  }

  static boolean holdsPictures(String vectorField) {
    return vectorField.endsWith(OF_PICTURES);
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
