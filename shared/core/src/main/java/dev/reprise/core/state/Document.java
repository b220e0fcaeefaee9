package dev.reprise.core.state;

import dev.reprise.core.Digests;
import dev.reprise.core.Stage;
import dev.reprise.core.State;
import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Blueprint;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A document's row: everything known about one source name.
 *
 * @param position its place in the audit's cycle
 * @param source the version that the latest run was for
 * @param blueprint what the latest run worked towards
 * @param failure why the latest run ended with nothing to publish
 * @param unavailable why the source cannot be reached
 * @param keptAfter the token of the last run that published. Only later runs' checkpoints count
 * @param round of attempts. Failures from an earlier round are asked for again
 * @param restarts runs that Reprise began by itself since the last publication or user's action
 * @param revision raised whenever what readers should see changes
 * @param owed whether the outlets have yet to follow that revision
 * @param tally of the runs up to {@code keptAfter}
 */
public record Document(
    String id,
    String position,
    Source source,
    Blueprint blueprint,
    @Nullable Run run,
    @Nullable Publication published,
    @Nullable String failure,
    @Nullable String unavailable,
    String lastToken,
    String keptAfter,
    int round,
    int restarts,
    long revision,
    boolean owed,
    Problems problems,
    Tally tally) {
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
        null,
        null,
        null,
        null,
        "",
        "",
        0,
        0,
        0,
        false,
        Problems.NONE,
        Tally.ZERO);
  }

  /** A time whose text sorts as the time does. */
  public static String sortable(long timeMs) {
    return Long.toString(10_000_000_000_000L + timeMs).substring(1);
  }

  public String name() {
    return source.name();
  }

  public State state() {
    if (run != null) {
      return run.step() == Stage.FETCH_STEP ? State.QUEUED : State.RUNNING;
    }
    return failure != null || published == null || published.health() == Publication.Health.FAILED
        ? State.FAILED
        : State.COMPLETED;
  }

  /** What readers see. */
  public @Nullable Publication visible() {
    return published;
  }

  public boolean wants(String token) {
    return run != null && run.token().equals(token);
  }

  public Document edit(Consumer<Draft> change) {
    Draft draft = new Draft(this);
    change.accept(draft);
    Document edited = draft.build(revision, owed);
    boolean news =
        !Objects.equals(edited.visible(), visible()) || (edited.failure != null && failure == null);
    return news ? draft.build(revision + 1, true) : edited;
  }

  /** Once the outlets have followed this revision. */
  public Document delivered() {
    return new Draft(this).build(revision, false);
  }

  /** The fields that the engine changes. Revisions follow from them. */
  public static final class Draft {
    private final Document from;
    public Source source;
    public Blueprint blueprint;
    public @Nullable Run run;
    public @Nullable Publication published;
    public @Nullable String failure;
    public @Nullable String unavailable;
    public String keptAfter;
    public int round;
    public int restarts;
    public Problems problems;
    public Tally tally;

    private Draft(Document from) {
      this.from = from;
      source = from.source;
      blueprint = from.blueprint;
      run = from.run;
      published = from.published;
      failure = from.failure;
      unavailable = from.unavailable;
      keptAfter = from.keptAfter;
      round = from.round;
      restarts = from.restarts;
      problems = from.problems;
      tally = from.tally;
    }

    private Document build(long revision, boolean owed) {
      return new Document(
          from.id,
          from.position,
          source,
          blueprint,
          run,
          published,
          failure,
          unavailable,
          run == null ? from.lastToken : run.token(),
          keptAfter,
          round,
          restarts,
          revision,
          owed,
          problems,
          tally);
    }
  }
}
