package dev.reprise.outputs.insight;

import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import dev.reprise.core.insight.Mentions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds names with no model, as runs of words that begin with a capital letter. */
final class Capitals {
  static final String TYPE = "name";
  private static final Pattern WORD =
      Pattern.compile(
          "[^\\p{L}\\p{N}]*+(\\p{Lu}[\\p{L}\\p{M}\\p{N}'’-]*?)((?:['’]s)?[^\\p{L}\\p{N}]*+)");
  private static final int MOST_WORDS = 4;

  private Capitals() {}

  /** The first word of a sentence counts only if it also has its capital inside one. */
  static List<Mentions.Mention> names(Wording wording) {
    List<List<Token>> sentences = Sentences.of(wording.tokens());
    Set<String> inside =
        sentences.stream()
            .flatMap(sentence -> sentence.stream().skip(1))
            .map(Capitals::name)
            .collect(Collectors.toSet());
    List<Mentions.Mention> names = new ArrayList<>();
    for (List<Token> sentence : sentences) {
      List<Token> run = new ArrayList<>();
      for (int i = 0; i < sentence.size(); i++) {
        Token token = sentence.get(i);
        String name = name(token);
        boolean isName = !name.isEmpty() && inside.contains(name);
        if (isName) {
          run.add(token);
        }
        // A mark after a word ends the name. A longer run is a heading, or shouting.
        if (!isName || !token.word().endsWith(name) || i + 1 == sentence.size()) {
          if (!run.isEmpty() && run.size() <= MOST_WORDS) {
            String whole = run.stream().map(Capitals::name).collect(Collectors.joining(" "));
            names.add(new Mentions.Mention(wording.place(run), whole, TYPE, 1));
          }
          run.clear();
        }
      }
    }
    return names;
  }

  /** The word without the marks around it, or nothing if it can be no name. */
  private static String name(Token token) {
    Matcher word = WORD.matcher(token.word());
    return word.matches() && !Terms.of(word.group(1)).isEmpty() ? word.group(1) : "";
  }
}
