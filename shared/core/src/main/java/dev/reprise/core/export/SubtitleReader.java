package dev.reprise.core.export;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.document.Typed;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.text.SavedText;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads SubRip and WebVTT as editors save them, leaving out styling and speakers' labels. */
public final class SubtitleReader {
  public static final int MOST_BYTES = 16 << 20;

  private static final String TIME = "((?:\\d{1,3}:)?\\d{1,2}:\\d{1,2}(?:[.,]\\d{1,3})?)";
  private static final Pattern TIMING =
      Pattern.compile("\\s*" + TIME + "\\s*-->\\s*" + TIME + "(?:\\s.*)?");
  private static final Pattern VOICE = Pattern.compile("<v(?:\\.[^\\s>]{0,99})?\\s([^>]{0,999})>");
  private static final Pattern VTT_TAG = Pattern.compile("</?[\\w][^<>]{0,999}>");
  private static final Pattern SRT_TAG =
      Pattern.compile("(?i)</?(?:[bius]|font(?:\\s[^<>]{0,999})?)>|\\{\\\\[^{}]{0,999}}");
  private static final Pattern ENTITY = Pattern.compile("&(amp|lt|gt|quot|apos|nbsp|lrm|rlm);");
  private static final Map<String, String> ENTITIES =
      Map.of(
          "amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ", "lrm", "",
          "rlm", "");

  private final Map<String, Integer> labels = new LinkedHashMap<>();
  private final boolean isVtt;

  private SubtitleReader(Speakers speakers, boolean isVtt) {
    this.isVtt = isVtt;
    for (int speaker = 1; speaker <= speakers.count(); speaker++) {
      labels.putIfAbsent(speakers.label(speaker), speaker);
    }
    for (int speaker = 1; speaker <= speakers.count(); speaker++) {
      labels.putIfAbsent(speakers.unnamed(speaker), speaker);
    }
  }

  /**
   * The subtitles of a file, in order of start.
   *
   * @throws BadInputException if it is neither format
   */
  public static List<Typed> read(byte[] file, Speakers speakers) {
    if (file.length > MOST_BYTES) {
      throw new BadInputException("the file is over 16 MB. Give an SRT or VTT file");
    }
    List<String> lines = SavedText.plain(decoded(file)).lines().toList();
    boolean isVtt =
        lines.stream()
            .filter(line -> !line.isBlank())
            .limit(1)
            .anyMatch(line -> line.strip().startsWith("WEBVTT"));
    List<Typed> cues = new SubtitleReader(speakers, isVtt).cues(lines);
    if (cues.isEmpty()) {
      throw new BadInputException("the file holds no subtitles. Give an SRT or VTT file");
    }
    cues.sort(Comparator.comparingLong(cue -> cue.span().start()));
    return cues;
  }

  private static String decoded(byte[] file) {

    try {
      return SavedText.typed(file);
    } catch (CharacterCodingException e) {
      // A guess at the code page would put wrong letters into the user's own words.
      throw new BadInputException("the file is not UTF-8 text. Save it as that");
    }
  }

  private List<Typed> cues(List<String> lines) {
    List<Typed> cues = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      if (!lines.get(at).contains("-->")) {
        continue;
      }
      Span span = span(lines.get(at), at + 1);
      int end = at + 1;
      while (end < lines.size()
          && !TIMING.matcher(lines.get(end)).matches()
          && !(isVtt && lines.get(end).isBlank())) {
        boolean looksTimed = lines.get(end).matches("\\s*\\d+:.*->.*");
        if (looksTimed) {
          throw unreadable(end + 1);
        }
        end++;
      }
      List<String> text = lines.subList(at + 1, end);
      boolean endsWithNextNumber =
          end < lines.size()
              && !lines.get(end).isBlank()
              && !text.isEmpty()
              && text.get(text.size() - 1).strip().matches("\\d+");
      cues.add(
          cue(
              span,
              String.join("\n", text.subList(0, text.size() - (endsWithNextNumber ? 1 : 0)))));
      at = end - 1;
    }
    return cues;
  }

  private static Span span(String line, int number) {
    Matcher timing = TIMING.matcher(line);
    if (!timing.matches()) {
      throw unreadable(number);
    }
    long start = Times.parseNs(timing.group(1)).orElseThrow();
    long end = Times.parseNs(timing.group(2)).orElseThrow();
    if (end <= start) {
      throw new BadInputException(
          "the subtitle on line " + number + " does not end after it begins. Mend its times");
    }
    return new Span(start, end);
  }

  private static BadInputException unreadable(int line) {
    return new BadInputException(
        "cannot read the times on line %s. Write them as in 00:01:02,500 --> 00:01:04,000"
            .formatted(line));
  }

  private Typed cue(Span span, String marked) {
    Matcher voice = VOICE.matcher(marked);
    Integer speaker = isVtt && voice.find() ? labels.get(plain(voice.group(1)).strip()) : null;
    String text = plain(marked).strip();
    // An editor may have broken the line within a label.
    String flat = text.replace('\n', ' ') + " ";
    String label =
        labels.keySet().stream()
            .filter(known -> speaker == null && flat.startsWith(known + ": "))
            .max(Comparator.comparingInt(String::length))
            .orElse(null);
    return label == null
        ? new Typed(span, speaker, text)
        : new Typed(span, labels.get(label), text.substring(label.length() + 1));
  }

  private String plain(String marked) {
    return isVtt
        ? ENTITY
            .matcher(VTT_TAG.matcher(marked).replaceAll(""))
            .replaceAll(entity -> requireNonNull(ENTITIES.get(entity.group(1))))
        : SRT_TAG.matcher(marked).replaceAll("").replace(Subtitles.WORD_JOINER, "");
  }
}
