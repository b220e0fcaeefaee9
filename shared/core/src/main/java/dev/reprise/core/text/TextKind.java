package dev.reprise.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Settings;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The words of a text source. Every recipe has this output without naming it, so that derived
 * outputs read a text as they read a transcript, and never open the source.
 */
public final class TextKind implements Kind, Producer {
  public static final String NAME = "text";

  /** One window of a text, exactly as it was saved. */
  public record Value(String text) {}

  private TextKind() {}

  public static Output output() {
    TextKind kind = new TextKind();
    return new Output(NAME, NAME + "-" + kind.version(), kind, null, true, List.of(), kind);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.TEXT;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    return this;
  }

  @Override
  public int pageSize() {
    return 16;
  }

  @Override
  public List<Outcome> produce(List<Piece> pieces, Media media) {
    return Outcome.ofEach(pieces, piece -> decode(media.bytes(piece.span())));
  }

  private static Value decode(byte[] bytes) {
    try {
      return new Value(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new BadInputException(TextSources.NOT_UTF_8, e);
    }
  }
}
