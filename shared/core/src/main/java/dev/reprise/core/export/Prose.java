package dev.reprise.core.export;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import dev.reprise.core.text.SavedText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A document as paragraphs: the words alone, or Markdown with times and with the gaps marked. */
final class Prose {
  private static final int PARAGRAPH_WORDS = 60;
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>&|~#]");
  private static final Pattern BLOCK_START =
      Pattern.compile("(?m)^[ \\t]*+(\\d*+)([-+=]|(?<=\\d)[.)])");

  private Prose() {}

  static void writeText(PublishedDocument document, Span within, Writer out) throws IOException {
    if (document.isText()) {
      out.write(savedText(document));
      return;
    }
    String separator = "";
    List<Token> words = document.spoken(within).stream().map(word -> word.with(null)).toList();
    for (List<Token> paragraph : paragraphs(words)) {
      out.write(separator + Token.line(paragraph) + "\n");
      separator = "\n";
    }
  }

  static void writeMarkdown(PublishedDocument document, Span within, Writer out)
      throws IOException {
    String name = document.manifest().source().fileName();
    out.write("# " + escaped(name.replaceAll("\\p{Cc}", " ")) + "\n");
    if (document.isText()) {
      out.write("\n" + BLOCK_START.matcher(escaped(savedText(document))).replaceAll("$1\\\\$2"));
      return;
    }
    List<Map.Entry<Long, String>> blocks = new ArrayList<>();
    for (List<Token> paragraph : paragraphs(document.spoken(within))) {
      Token first = paragraph.get(0);
      String label = first.speaker() == null ? "" : "**" + escaped(first.speaker()) + ":** ";
      blocks.add(Map.entry(first.span().start(), label + escaped(Token.line(paragraph))));
    }
    document.wording().filter(entry -> entry.coverage().failed() > 0).stream()
        .flatMap(entry -> document.results(entry, within))
        .filter(result -> result.error() != null)
        .forEach(
            gap ->
                blocks.add(
                    Map.entry(
                        gap.span().start(),
                        "*(not transcribed up to " + Times.clock(gap.span().end()) + ")*")));
    blocks.sort(Map.Entry.comparingByKey());
    for (Map.Entry<Long, String> block : blocks) {
      out.write("\n**" + Times.clock(block.getKey()) + "** " + block.getValue() + "\n");
    }
  }

  private static String savedText(PublishedDocument document) {
    return SavedText.plain(document.savedText());
  }

  private static List<List<Token>> paragraphs(List<Token> words) {
    List<List<Token>> paragraphs = new ArrayList<>();
    List<Token> open = new ArrayList<>();
    for (List<Token> sentence : Sentences.of(words)) {
      for (List<Token> run :
          Sentences.fit(sentence, tokens -> tokens.size() <= 2 * PARAGRAPH_WORDS)) {
        if (open.isEmpty()
            || open.size() >= PARAGRAPH_WORDS
            || Sentences.isBreak(open.get(open.size() - 1), run.get(0))) {
          open = new ArrayList<>();
          paragraphs.add(open);
        }
        open.addAll(run);
      }
    }
    return paragraphs;
  }

  private static String escaped(String text) {
    return MARKUP.matcher(text).replaceAll("\\\\$0");
  }
}
