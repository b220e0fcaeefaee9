package dev.reprise.core.state;

import java.util.List;

/** A bounded run of one output's published receipts, in order. */
public record Part(List<Receipt> receipts) {}
