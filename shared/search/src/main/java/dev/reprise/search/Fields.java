package dev.reprise.search;

import dev.reprise.core.Span;
import dev.reprise.core.document.Aspect;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.search.Filters;
import dev.reprise.core.search.Hit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;

/** How an entry is laid out in Lucene, and how filters find it there. */
final class Fields {
  static final String ENTRY = "entry";
  static final String WORDS = "words";

  /** Holds {@code filter=value} for every filter that takes names. */
  static final String TAG = "tag";

  /** Marks the words that follow a passage, so that a phrase that begins in it can run on. */
  static final String RUN_ON = "\u0001";

  private static final String ASPECT = "vector";
  private static final String NAME = "name";
  private static final String START = "start";
  private static final String END = "end";
  private static final String PEOPLE = "people";

  /** A URL can be longer than a term may be. */
  private static final int MAX_NAME_CHARS = 8000;

  private static final FieldType POSITIONS = new FieldType(TextField.TYPE_NOT_STORED);

  static {
    POSITIONS.setOmitNorms(true);
    POSITIONS.freeze();
  }

  private Fields() {}

  static Term ofDocument(String id) {
    return new Term(TAG, tag(Filters.DOCUMENT, id));
  }

  /** The ids of all documents that have entries, deleted or not. */
  static List<String> documents(IndexReader reader) throws IOException {
    String prefix = ofDocument("").text();
    List<String> ids = new ArrayList<>();
    Terms tags = MultiTerms.getTerms(reader, TAG);
    TermsEnum rest = tags == null ? TermsEnum.EMPTY : tags.iterator();
    if (rest.seekCeil(new BytesRef(prefix)) != TermsEnum.SeekStatus.END) {
      for (BytesRef tag = rest.term();
          tag != null && tag.utf8ToString().startsWith(prefix);
          tag = rest.next()) {
        ids.add(tag.utf8ToString().substring(prefix.length()));
      }
    }
    return ids;
  }

  private static String tag(String filter, String value) {
    return filter + "=" + value;
  }

  /** The tags that all entries of a document share, but for its id. */
  static List<String> tags(Timeline.Type type, Map<String, String> metadata) {
    List<String> tags = new ArrayList<>(List.of(tag(Filters.TYPE, Filters.fold(type.name()))));
    metadata.forEach(
        (key, value) -> tags.add(tag(Filters.METADATA + Filters.fold(key), Filters.fold(value))));
    return tags;
  }

  /** {@code following} are the words that come after the entry's own. */
  static Document of(Entry entry, String following, List<String> documentTags) {
    Document fields = new Document();
    fields.add(new StoredField(ENTRY, entry.sealed()));
    fields.add(new Field(WORDS, Words.stream(terms(entry, following)), POSITIONS));
    fields.add(new StringField(NAME, name(entry.name()), Field.Store.NO));
    Hit.Details details = entry.details();
    List<String> tags = new ArrayList<>(documentTags);
    tags.add(ofDocument(entry.document()).text());
    tags.add(tag(ASPECT, entry.aspect().name()));
    details.speakers().forEach(name -> tags.add(tag(Filters.SPEAKER, Filters.fold(name))));
    details.objects().forEach(name -> tags.add(tag(Filters.OBJECT, Filters.fold(name))));
    // ImageNet's labels are lists of synonyms, as in "tabby, tabby cat".
    details.labels().stream()
        .flatMap(label -> Stream.concat(Stream.of(label), Stream.of(label.split(",", -1))))
        .forEach(label -> tags.add(tag(Filters.LABEL, Filters.fold(label))));
    tags.forEach(tag -> fields.add(new StringField(TAG, tag, Field.Store.NO)));
    if (entry.type() != Timeline.Type.TEXT) {
      fields.add(new NumericDocValuesField(START, entry.span().start()));
      fields.add(
          new NumericDocValuesField(END, Math.max(entry.span().start(), entry.span().end() - 1)));
    }
    if (details.people() != null) {
      fields.add(new NumericDocValuesField(PEOPLE, details.people()));
    }
    return fields;
  }

  /** Has a field of every type. */
  static Document example() {
    Document fields = new Document();
    fields.add(new StoredField(ENTRY, new byte[1]));
    fields.add(new Field(WORDS, Words.stream(Words.terms("Some words")), POSITIONS));
    fields.add(new StringField(TAG, TAG, Field.Store.NO));
    fields.add(new NumericDocValuesField(START, 0));
    fields.add(new BinaryDocValuesField(ASPECT, new BytesRef(ASPECT)));
    return fields;
  }

  private static List<String> terms(Entry entry, String following) {
    List<String> terms = new ArrayList<>(Words.terms(entry.text()));
    Words.terms(following).forEach(term -> terms.add(RUN_ON + term));
    for (String speaker : entry.details().speakers()) {
      // "Speaker 2" would be found by every query with a 2 in it.
      if (entry.aspect() == Aspect.SPEECH && !speaker.matches("Speaker \\d+")) {
        terms.add(RUN_ON);
        terms.addAll(Words.terms(speaker));
      }
    }
    return terms;
  }

  static void addVector(Document fields, Space space, float[] vector) {

    fields.add(
        new BinaryDocValuesField(space.sketchField(), new BytesRef(Quantiser.sketch(vector))));
    fields.add(
        new BinaryDocValuesField(space.vectorField(), new BytesRef(Quantiser.bytes(vector))));
  }

  /** Each must match. */
  static List<Query> required(Filters filters, Aspect aspect) {
    List<Query> required = new ArrayList<>();
    filters.tags().forEach((filter, values) -> required.add(anyOf(filter, values)));
    if (aspect != Aspect.COMBINED) {
      required.add(anyOf(ASPECT, List.of(aspect.name())));
    }
    if (!filters.prefixes().isEmpty()) {
      BooleanQuery.Builder any = new BooleanQuery.Builder();
      for (String prefix : filters.prefixes()) {
        any.add(new PrefixQuery(new Term(NAME, name(prefix))), BooleanClause.Occur.SHOULD);
      }
      required.add(any.build());
    }
    Span time = filters.time();
    if (time != null) {
      required.add(NumericDocValuesField.newSlowRangeQuery(START, 0, time.end() - 1));
      required.add(NumericDocValuesField.newSlowRangeQuery(END, time.start(), Long.MAX_VALUE));
    }
    Filters.People people = filters.people();
    if (people != null) {
      required.add(NumericDocValuesField.newSlowRangeQuery(PEOPLE, people.least(), people.most()));
    }
    return required;
  }

  static Query anyOf(String filter, Collection<String> values) {
    return new TermInSetQuery(
        TAG, values.stream().map(value -> new BytesRef(tag(filter, value))).toList());
  }

  private static String name(String name) {
    return Words.composed(name.substring(0, Math.min(name.length(), MAX_NAME_CHARS)));
  }
}
