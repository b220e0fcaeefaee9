package dev.reprise.core.search;

import dev.reprise.core.document.Aspect;
import dev.reprise.core.error.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search, by a text or by a picture.
 *
 * @param text empty when there is a picture. Words in double quotes must occur, in that order
 * @param picture the bytes of a picture's file
 * @param full whether hits have their details
 */
@SuppressWarnings("ArrayRecordComponent")
public record SearchQuery(
    String text,
    byte @Nullable [] picture,
    Aspect vector,
    By by,
    Filters filters,
    int limit,
    int offset,
    boolean full) {
  public static final int MAX_TEXT_CHARS = 500;
  public static final int MAX_PICTURE_BYTES = 32 << 20;

  /** The most hits of all pages together. */
  public static final int MAX_HITS = 1000;

  private static final int DEFAULT_LIMIT = 10;
  private static final Set<String> OPTIONS = Set.of("vector", "by", "limit", "offset", "detail");

  /** What a text is matched by. */
  public enum By {
    BOTH,
    WORDS,
    MEANING
  }

  private enum Detail {
    BRIEF,
    FULL
  }

  /**
   * Reads the parameters {@code vector}, {@code by}, {@code limit}, {@code offset} and {@code
   * detail}, and takes every other for one of the {@link Filters}.
   *
   * @throws RefusedException with the reason, for anything that is unknown or out of range
   */
  public static SearchQuery ofText(String text, List<Map.Entry<String, String>> parameters) {
    if (text.isBlank() || text.length() > MAX_TEXT_CHARS) {
      throw new RefusedException("give from 1 to " + MAX_TEXT_CHARS + " characters to search for");
    }
    return of(text, null, new Parameters(parameters));
  }

  /** Asks for shots that look like a picture. The parameters are those of {@link #ofText}. */
  public static SearchQuery ofPicture(byte[] picture, List<Map.Entry<String, String>> parameters) {
    if (picture.length == 0 || picture.length > MAX_PICTURE_BYTES) {
      throw new RefusedException(
          "give a picture that is not empty, of " + (MAX_PICTURE_BYTES >> 20) + " MiB at most");
    }
    return of("", picture, new Parameters(parameters));
  }

  private static SearchQuery of(String text, byte @Nullable [] picture, Parameters given) {
    Filters filters = Filters.of(given, OPTIONS);
    Aspect vector = given.choice("vector", Aspect.COMBINED);
    By by = given.choice("by", By.BOTH);
    if (picture != null && vector != Aspect.COMBINED && vector != Aspect.PICTURE) {
      throw new RefusedException("a picture is compared with pictures. Leave out the vector");
    }
    boolean ofPictures = picture != null || vector == Aspect.PICTURE;
    if (ofPictures && by == By.WORDS) {
      throw new RefusedException("pictures have no words. Search them by meaning");
    }
    int limit = given.number("limit", DEFAULT_LIMIT, 1, MAX_HITS);
    return new SearchQuery(
        text,
        picture,
        ofPictures ? Aspect.PICTURE : vector,
        ofPictures ? By.MEANING : by,
        filters,
        limit,
        given.number("offset", 0, 0, MAX_HITS - limit),
        given.choice("detail", Detail.BRIEF) == Detail.FULL);
  }
}
