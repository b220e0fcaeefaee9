package dev.reprise.core.state;

import dev.reprise.core.Span;
import java.util.List;

/** A checkpoint or a part, with the span that its receipts lie in. */
public record Link(Ref ref, Span span) {
  public static Link to(Ref ref, List<Receipt> receipts) {
    return new Link(
        ref,
        new Span(
            receipts.stream().mapToLong(receipt -> receipt.span().start()).min().orElseThrow(),
            receipts.stream().mapToLong(receipt -> receipt.span().end()).max().orElseThrow()));
  }
}
