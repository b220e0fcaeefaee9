package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Piece;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Receipt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a lane's pages: only the pieces for which neither the document nor a twin has a receipt.
 */
final class Pages {
  private final Context context;
  private final Document document;
  private final Step step;
  private final List<Step.Job> jobs;
  private final SourceMedia media;
  private final Map<String, Optional<Holdings>> twins = new HashMap<>();

  Pages(Context context, Document document, Step step, List<Step.Job> jobs, SourceMedia media) {
    this.context = context;
    this.document = document;
    this.step = step;
    this.jobs = jobs;
    this.media = media;
  }

  /** Adds a page's receipts to a group. With {@code careful}, each output is marked as it runs. */
  void compute(int from, int to, Group group, @Nullable Claim careful) {
    Span span = step.span(from, to);
    step.holdings().focus(span);
    List<Gap> gaps = new ArrayList<>();
    for (Step.Job job : jobs) {
      for (Piece piece :
          IntStream.range(from, to).mapToObj(job.pieces()).flatMap(List::stream).toList()) {
        Receipt.Key key = Receipt.Key.of(job.id(), piece);
        if (step.holdings().find(key).isEmpty()) {
          fromTwin(key, span).ifPresentOrElse(group::addCopied, () -> gaps.add(Gap.of(job, piece)));
        }
      }
    }
    gaps.forEach(gap -> media.reel().expect(gap.frames()));
    for (List<Gap> batch : Gap.batches(gaps)) {
      for (Step.Job job : jobs) {
        produce(job, batch, group, careful);
      }
      batch.forEach(gap -> media.reel().release(gap.frames()));
    }
    media.endPage();
  }

  private void produce(Step.Job job, List<Gap> batch, Group group, @Nullable Claim careful) {
    // Two outputs with equal settings have one id, and the first has done the work for both.
    List<Piece> pieces =
        batch.stream()
            .filter(gap -> gap.job().equals(job))
            .map(Gap::piece)
            .filter(piece -> step.holdings().find(Receipt.Key.of(job.id(), piece)).isEmpty())
            .toList();
    if (pieces.isEmpty()) {
      return;
    }
    for (Receipt receipt : new Attempts(job, media, document, careful).produce(pieces)) {
      if (step.isVital() && !job.optional() && receipt.failure() != null) {
        throw new BadInputException(receipt.failure().message());
      }
      step.holdings().add(receipt);
      group.addComputed(job, receipt);
    }
  }

  private Optional<Receipt> fromTwin(Receipt.Key key, Span page) {
    for (String id : requireNonNull(document.run()).twins()) {
      Optional<Holdings> holdings =
          twins.computeIfAbsent(
              id,
              twin ->
                  new Twins(context)
                      .rows(twin)
                      .map(rows -> Holdings.of(context, rows, step.subject())));
      holdings.ifPresent(held -> held.focus(page));
      Optional<Receipt> found =
          holdings.flatMap(held -> held.find(key)).filter(receipt -> receipt.value() != null);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
