package dev.reprise.core.state;

import dev.reprise.core.Digests;
import dev.reprise.core.Stage;
import dev.reprise.core.State;
import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Blueprint;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A document's row: everything known about one source name.
 *
 * @param position its place in the audit's cycle
 * @param source the version that the latest run was for
 * @param blueprint what the latest run worked towards
 * @param movedAtMs when the run began its present step
 * @param paused whether the run is held back by the daily cap
 * @param failure why the latest run ended with nothing to publish
 * @param unavailable why the source cannot be reached
 * @param keptAfter a run's token. Only the checkpoints of later runs count
 * @param round of attempts. Failures from an earlier round are asked for again
 * @param restarts runs that Reprise began by itself since the last publication or user's action
 * @param revision raised whenever what readers should see changes
 * @param contents the ids under which it may be listed as a twin
 * @param eraseAtMs when the results of a source that is gone are given up, or zero
 * @param lastChanceAtMs when windows that killed their workers are tried once more, or zero
 * @param tally of the runs up to {@code keptAfter}
 * @param edited null while the user has given it no names or corrections
 */
public record Document(
    String id,
    String position,
    Source source,
    Blueprint blueprint,
    Presence presence,
    boolean discarded,
    @Nullable Run run,
    long movedAtMs,
    boolean paused,
    @Nullable Publication published,
    @Nullable String failure,
    @Nullable String unavailable,
    String lastToken,
    String keptAfter,
    int round,
    int restarts,
    long revision,
    Delivery delivery,
    List<Pin> pins,
    List<String> contents,
    @Nullable Sweep sweep,
    long eraseAtMs,
    long lastChanceAtMs,
    Problems problems,
    Tally tally,
    @Nullable Edited edited) {
  /** A row that has lost a field must fail as it is read, where it counts as unreadable. */
  public Document {
    Stream.of(
            id, position, source, blueprint, presence, lastToken, keptAfter, delivery, pins,
            contents, problems, tally)
        .forEach(Objects::requireNonNull);
  }

  public static String idOf(String name) {
    return Digests.id("document", name);
  }

  public static Document admitted(Source source, Blueprint blueprint, long nowMs) {
    String id = idOf(source.name());
    return new Document(
        id,
        sortable(nowMs) + "-" + id,
        source,
        blueprint,
        Presence.PRESENT,
        false,
        null,
        nowMs,
        false,
        null,
        null,
        null,
        "",
        "",
        0,
        0,
        0,
        Delivery.NONE,
        List.of(),
        List.of(),
        null,
        0,
        0,
        Problems.NONE,
        Tally.ZERO,
        null);
  }

  /** A time whose text sorts as the time does. */
  public static String sortable(long timeMs) {
    return Long.toString(10_000_000_000_000L + timeMs).substring(1);
  }

  public String name() {
    return source.name();
  }

  /** Whether it should have results: its source is there, and the user has not discarded it. */
  public boolean isWanted() {
    return presence == Presence.PRESENT && !discarded;
  }

  public State state() {
    if (!isWanted()) {
      return State.DISCARDED;
    }
    if (run != null) {
      return run.step() == Stage.FETCH_STEP ? State.QUEUED : State.RUNNING;
    }
    return failure != null || published == null || published.health() == Publication.Health.FAILED
        ? State.FAILED
        : edited != null && edited.confirmed() ? State.CONFIRMED : State.COMPLETED;
  }

  /** What readers see. */
  public @Nullable Publication visible() {
    return isWanted() ? published : null;
  }

  /** Whether its latest run is the one that published. */
  public boolean isUpToDate() {
    return published != null && published.manifest().token().equals(lastToken);
  }

  /** Whether the outlets have yet to follow its revision. */
  public boolean owed() {
    return delivery.owed();
  }

  public boolean wants(String token) {
    return run != null && run.token().equals(token);
  }

  public Document edit(Consumer<Draft> change) {
    Draft draft = new Draft(this);
    change.accept(draft);
    Document after = draft.build(revision);
    if (Objects.equals(after.visible(), visible())
        && (visible() == null || Objects.equals(after.edited, edited))
        && (after.news() == null || Objects.equals(after.news(), news()))) {
      return after;
    }
    draft.delivery = draft.delivery.owing();
    return draft.build(revision + 1);
  }

  /** Why it has failed with nothing new to show, which is worth announcing. */
  public @Nullable String news() {
    return !isWanted() ? null : failure != null || published != null ? failure : unavailable;
  }

  /** The fields that the engine changes. Revisions follow from them. */
  public static final class Draft {
    private final Document from;
    public Source source;
    public Blueprint blueprint;
    public Presence presence;
    public boolean discarded;
    public @Nullable Run run;
    public long movedAtMs;
    public boolean paused;
    public @Nullable Publication published;
    public @Nullable String failure;
    public @Nullable String unavailable;
    public String keptAfter;
    public int round;
    public int restarts;
    public Delivery delivery;
    public List<Pin> pins;
    public List<String> contents;
    public @Nullable Sweep sweep;
    public long eraseAtMs;
    public long lastChanceAtMs;
    public Problems problems;
    public Tally tally;
    public @Nullable Edited edited;

    private Draft(Document from) {
      this.from = from;
      source = from.source;
      blueprint = from.blueprint;
      presence = from.presence;
      discarded = from.discarded;
      run = from.run;
      movedAtMs = from.movedAtMs;
      paused = from.paused;
      published = from.published;
      failure = from.failure;
      unavailable = from.unavailable;
      keptAfter = from.keptAfter;
      round = from.round;
      restarts = from.restarts;
      delivery = from.delivery;
      pins = from.pins;
      contents = from.contents;
      sweep = from.sweep;
      eraseAtMs = from.eraseAtMs;
      lastChanceAtMs = from.lastChanceAtMs;
      problems = from.problems;
      tally = from.tally;
      edited = from.edited;
    }

    /** Sets a sweep of what is unreachable now. One that is already set sets the next when done. */
    public void sweepAt(long atMs) {
      if (sweep == null) {
        sweep =
            new Sweep(
                atMs, false, keptAfter, published == null ? null : published.manifest(), null);
      }
    }

    private Document build(long revision) {
      return new Document(
          from.id,
          from.position,
          source,
          blueprint,
          presence,
          discarded,
          run,
          movedAtMs,
          paused && run != null,
          published,
          failure,
          unavailable,
          run == null ? from.lastToken : run.token(),
          keptAfter,
          round,
          restarts,
          revision,
          delivery,
          pins,
          contents,
          sweep,
          eraseAtMs,
          lastChanceAtMs,
          problems,
          tally,
          edited);
    }
  }
}
