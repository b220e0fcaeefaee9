package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a producer for pieces until each has a value, or has used up its own attempts. */
final class Attempts {

  private static final int MAX_MESSAGE_CHARS = 400;

  private final Step.Job job;
  private final Media media;
  private final Document document;
  private final @Nullable Claim careful;

  Attempts(Step.Job job, Media media, Document document, @Nullable Claim careful) {
    this.job = job;
    this.media = media;
    this.document = document;
    this.careful = careful;
  }

  List<Receipt> produce(List<Piece> pieces) {
    int deaths =
        careful == null ? 0 : careful.lane().suspicion().deaths().getOrDefault(job.id(), 0);
    boolean lastChance = requireNonNull(document.run()).purpose() == Run.Purpose.LAST_CHANCE;
    int spent = deaths + (lastChance ? Receipt.ALLOWED_ATTEMPTS : 0);
    if (deaths > 0 && spent >= Receipt.ALLOWED_ATTEMPTS) {
      String message =
          "the process died " + spent + " times while working on this. Check the file there";
      return pieces.stream().map(piece -> failed(piece, spent, message, true)).toList();
    }
    try {
      job.producer().prepare();
    } catch (RefusedException | OutageException e) {
      // A document does not wait for a model that it can do without.
      if (e instanceof OutageException && !job.optional()) {
        throw e;
      }
      return pieces.stream().map(piece -> failed(piece, 1, Reasons.of(e), false)).toList();
    }
    if (careful == null) {
      return attempt(pieces, 1);
    }
    careful.mark(job.id());
    List<Receipt> receipts = attempt(pieces, spent + 1);
    careful.mark(null);
    return receipts;
  }

  private List<Receipt> attempt(List<Piece> pieces, int attempt) {
    List<Outcome> outcomes = ask(pieces);
    List<Receipt> receipts = new ArrayList<>();
    List<Piece> again = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (outcomes.get(i) instanceof Outcome.Value accepted) {
        receipts.add(receipt(piece, attempt, Json.tree(accepted.value()), null));
      } else if (attempt < Receipt.ALLOWED_ATTEMPTS) {
        again.add(piece);
      } else {
        receipts.add(failed(piece, attempt, ((Outcome.Failed) outcomes.get(i)).message(), false));
      }
    }
    if (!again.isEmpty()) {
      receipts.addAll(attempt(again, attempt + 1));
    }
    return receipts;
  }

  /** A batch that fails as a whole is halved until the piece to blame stands alone. */
  private List<Outcome> ask(List<Piece> pieces) {
    try {
      return job.producer().produce(pieces, media);
    } catch (OutageException
        | DamageException
        | SourceChangedException
        | SourceUnavailableException e) {
      throw e;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (pieces.size() == 1) {
        return List.of(new Outcome.Failed(Reasons.of(e)));
      }
      int half = pieces.size() / 2;
      return Stream.concat(
              ask(pieces.subList(0, half)).stream(),
              ask(pieces.subList(half, pieces.size())).stream())
          .toList();
    }
  }

  private Receipt failed(Piece piece, int attempts, String message, boolean died) {
    String bounded = message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
    return receipt(piece, attempts, null, new Receipt.Failure(bounded, document.round(), died));
  }

  private Receipt receipt(
      Piece piece, int attempts, @Nullable JsonNode value, Receipt.@Nullable Failure failure) {

    return new Receipt(
        job.id(),
        piece.span(),
        piece.subIndex(),
        piece.reads(),
        attempts,
        value,
        null,
        failure,
        null);
  }
}
