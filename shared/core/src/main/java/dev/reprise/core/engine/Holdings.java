package dev.reprise.core.engine;

import dev.reprise.core.Span;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Part;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The receipts that a document already has about one subject: in its published parts, and in the
 * checkpoints of every run since. This is the reuse rule. It sweeps from start to end, so that each
 * body is read at most once and only those at the present span are in memory.
 */
final class Holdings {
  private final Document document;
  private final Deque<Holder> ahead;
  private final List<Holder> present = new ArrayList<>();
  private final Map<Receipt.Key, Receipt> fresh = new HashMap<>();
  private final Set<String> damage = new LinkedHashSet<>();

  private Holdings(Document document, List<Holder> holders) {
    this.document = document;
    holders.sort(Comparator.comparingLong(holder -> holder.span.start()));
    ahead = new ArrayDeque<>(holders);
  }

  static Holdings of(Context context, Snapshot snapshot, String subject) {
    Bodies bodies = context.bodies();
    Document document = snapshot.document();
    List<Holder> holders = new ArrayList<>();
    for (Lane lane : snapshot.keptLanes()) {
      for (int i = 0; lane.subject().equals(subject) && i < lane.chain().size(); i++) {
        int place = i;
        holders.add(
            new Holder(
                lane.outputs(),
                lane.chain().get(i).span(),
                () -> Verifier.checkpoint(bodies, lane, place).receipts()));
      }
    }
    Publication published = document.published();
    if (published != null && published.content().id().equals(subject)) {
      for (Manifest.Entry entry :
          context.baseline(document).map(Manifest::entries).orElse(List.of())) {
        for (Link part : entry.parts()) {
          holders.add(
              new Holder(
                  List.of(entry.id()),
                  part.span(),
                  () -> bodies.read(part.ref(), Part.class).receipts()));
        }
      }
    }
    return new Holdings(document, holders);
  }

  /** Moves on to a span, which starts no earlier than the last. */
  void focus(Span span) {
    while (!ahead.isEmpty() && ahead.getFirst().span.start() <= span.end()) {
      present.add(ahead.removeFirst());
    }
    present.removeIf(holder -> holder.span.end() < span.start());
    fresh.keySet().removeIf(key -> key.span().end() < span.start());
  }

  /** A receipt that was just made, so that the next page can read it. */
  void add(Receipt receipt) {
    fresh.put(receipt.key(), receipt);
  }

  /** An accepted receipt if there is one; else a failure that still stands; else nothing. */
  Optional<Receipt> find(Receipt.Key key) {
    Receipt best = fresh.get(key);
    for (Holder holder : present) {
      if (best != null && best.value() != null) {
        break;
      }
      Receipt found = holder.mayHold(key) ? holder.receipts(damage).get(key) : null;
      if (found != null
          && stands(found)
          && (best == null || found.value() != null || found.attempts() > best.attempts())) {
        best = found;
      }
    }
    return Optional.ofNullable(best);
  }

  private boolean stands(Receipt receipt) {
    boolean lastChance =
        document.run() != null && document.run().purpose() == Run.Purpose.LAST_CHANCE;
    return receipt.failure() == null
        || (receipt.failure().round() == document.round()
            && !(lastChance && receipt.deservesLastChance()));
  }

  Receipt require(Receipt.Key key) {
    return find(key)
        .orElseThrow(
            () ->
                new DamageException(
                    damage.stream().findFirst().orElse("a stored result is missing")));
  }

  /** The bodies that were needed, and found missing or altered. */
  Set<String> damage() {
    return damage;
  }

  private static final class Holder {
    private final List<String> outputs;
    private final Span span;
    private final Supplier<List<Receipt>> body;
    private @Nullable Map<Receipt.Key, Receipt> receipts;

    Holder(List<String> outputs, Span span, Supplier<List<Receipt>> body) {
      this.outputs = outputs;
      this.span = span;
      this.body = body;
    }

    boolean mayHold(Receipt.Key key) {
      return span.start() <= key.span().start()
          && key.span().end() <= span.end()
          && outputs.contains(key.output());
    }

    Map<Receipt.Key, Receipt> receipts(Set<String> damage) {
      if (receipts == null) {
        receipts = new HashMap<>();
        try {
          for (Receipt receipt : body.get()) {
            receipts.put(receipt.key(), receipt);
          }
        } catch (DamageException e) {
          damage.add(Reasons.of(e));
        }
      }
      return receipts;
    }
  }
}
