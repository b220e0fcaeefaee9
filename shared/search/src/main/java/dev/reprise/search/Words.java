package dev.reprise.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/** Cuts a text into terms: words in any script, whatever their case, accents or English endings. */
final class Words {
  private static final int CJK_SCRIPTS =
      CJKBigramFilter.HAN
          | CJKBigramFilter.HIRAGANA
          | CJKBigramFilter.KATAKANA
          | CJKBigramFilter.HANGUL;

  static final Analyzer ANALYZER =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          StandardTokenizer words = new StandardTokenizer();
          TokenStream stream = new LowerCaseFilter(new CJKWidthFilter(words));
          stream = new CJKBigramFilter(stream, CJK_SCRIPTS, /* outputUnigrams= */ true);
          stream = new ASCIIFoldingFilter(new EnglishPossessiveFilter(stream));
          return new TokenStreamComponents(words, new PorterStemFilter(stream));
        }
      };

  /** A term, and where in its text it stands. */
  record Word(String term, int start, int end) {}

  private Words() {}

  static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  static List<String> terms(String text) {
    return of(composed(text)).stream().map(Word::term).toList();
  }

  static List<Word> of(String composedText) {
    List<Word> words = new ArrayList<>();
    try (TokenStream stream = ANALYZER.tokenStream(Fields.WORDS, composedText)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute place = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        words.add(new Word(term.toString(), place.startOffset(), place.endOffset()));
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }

  /** Gives each term the next position, so that a phrase is a run of terms in any script. */
  static TokenStream stream(List<String> terms) {
    Iterator<String> remaining = terms.iterator();
    return new TokenStream() {
      private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

      @Override
      public boolean incrementToken() {
        if (!remaining.hasNext()) {
          return false;
        }
        clearAttributes();
        term.append(remaining.next());
        return true;
      }
    };
  }
}
