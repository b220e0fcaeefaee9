package dev.reprise.core.state;

import dev.reprise.core.LaneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lane's newest receipts, for its units {@code from} up to {@code to}.
 *
 * @param source the id of the pinned source
 * @param plan the plan's id, once there is one
 * @param parent the checkpoint before it in the lane, by name and digest
 */
public record Checkpoint(
    LaneId lane,
    String source,
    @Nullable String plan,
    List<String> outputs,
    int from,
    int to,
    @Nullable Ref parent,
    List<Receipt> receipts) {}
