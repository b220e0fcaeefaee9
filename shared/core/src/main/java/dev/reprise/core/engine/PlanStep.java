package dev.reprise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Stage;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Boundary;
import dev.reprise.core.plan.Layout;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.plan.Signal;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.recipe.Weighted;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the boundary detectors over fixed slices of the source, and then cuts the windows. */
final class PlanStep implements Step {
  private static final long SLICE_NS = 60 * Times.SECOND_NS;
  private static final long VIDEO_SLICE_NS = 30 * Times.SECOND_NS;
  private static final long SLICE_BYTES = 1 << 20;
  private static final Duration SLICE_WORK = Duration.ofMillis(80);
  private static final Duration VIDEO_SLICE_WORK = Duration.ofSeconds(1);

  private final Context context;
  private final Document document;
  private final Target target;
  private final Run run;
  private final Content content;
  private final Holdings holdings;

  private record Detected(List<Boundary> boundaries) {}

  private record Detecting(Detector detector) implements Producer {
    @Override
    public void prepare() {
      detector.prepare();
    }

    @Override
    public List<Outcome> produce(List<Piece> pieces, Media media) {
      return Outcome.ofEach(pieces, piece -> new Detected(detector.detect(piece.span(), media)));
    }
  }

  PlanStep(Context context, Snapshot snapshot, Target target, Run run) {
    this.context = context;
    this.target = target;
    this.run = run;
    document = snapshot.document();
    content = requireNonNull(run.content());
    holdings = Holdings.of(context, snapshot, content.id());
  }

  @Override
  public String subject() {
    return content.id();
  }

  @Override
  public List<Job> jobs(SourceMedia unused) {
    return target.detectorsFor(content).stream().map(this::job).toList();
  }

  private Job job(Weighted weighted) {
    Detector detector = weighted.detector();
    return new Job(
        detector.name(),
        weighted.id(),
        null,
        false,
        new Detecting(detector),
        unit -> List.of(Piece.of(slice(unit))));
  }

  @Override
  public Span span(int from, int to) {
    return new Span(slice(from).start(), slice(to - 1).end());
  }

  @Override
  public Holdings holdings() {
    return holdings;
  }

  /** The run with its plan or, if the detectors have yet to run, with their lanes. */
  Run next() {
    if (run.step() == Stage.PLAN_STEP) {
      return run.with(store(cut(signals())));
    }
    Optional<PlanRef> known = known();
    if (known.isPresent()) {
      return run.with(known.get());
    }
    List<Weighted> detectors = target.detectorsFor(content);
    boolean watches =
        detectors.stream().anyMatch(each -> each.detector().reads() == Medium.PICTURE);
    boolean undivided =
        content.extent().length() <= target.policyFor(content).withoutOverlap().min();
    // However short a video is, it may have several shots.
    if (detectors.isEmpty() || (undivided && !watches)) {
      return run.with(store(cut(List.of())));
    }
    return run.at(
        Stage.PLAN_STEP,
        context.tuning().edges(0, sliceCount(), watches ? VIDEO_SLICE_WORK : SLICE_WORK));
  }

  /** The same plan as this document, or a twin, has published. */
  private Optional<PlanRef> known() {
    Optional<PlanRef> own =
        published(document).filter(plan -> context.bodies().damage(plan.ref()).isEmpty());
    return own.or(
        () ->
            new Twins(context)
                .donors(run)
                .flatMap(twin -> published(twin).stream())
                .flatMap(plan -> context.bodies().readIfIntact(plan.ref(), Plan.class).stream())
                .findFirst()
                .map(this::store));
  }

  private Optional<PlanRef> published(Document by) {
    return Optional.ofNullable(by.published())
        .map(Publication::plan)
        .filter(plan -> plan.id().equals(target.planId(content)));
  }

  private List<Signal> signals() {
    List<Weighted> detectors = target.detectorsFor(content);
    List<Signal> signals =
        detectors.stream()
            .map(each -> new Signal(each.detector().name(), each.weight(), new ArrayList<>()))
            .toList();
    for (int unit = 0; unit < sliceCount(); unit++) {
      holdings.focus(slice(unit));
      for (int i = 0; i < detectors.size(); i++) {
        signals.get(i).boundaries().addAll(detected(detectors.get(i), slice(unit)));
      }
    }
    return signals;
  }

  /**
   * A slice that could not be decoded gives none: its windows fail by themselves, later. A plan
   * made without a model that its id names, though, would be taken for the real one ever after.
   */
  private List<Boundary> detected(Weighted detector, Span slice) {
    Receipt receipt = holdings.require(Receipt.Key.of(detector.id(), Piece.of(slice)));
    if (receipt.failure() != null && detector.model() != null) {
      throw new BadInputException(receipt.failure().message());
    }
    return receipt.value() == null
        ? List.of()
        : Json.read(receipt.value(), Detected.class).boundaries();
  }

  private Plan cut(List<Signal> signals) {
    return new Plan(
        target.planId(content),
        Layout.windows(content.extent(), signals, target.policyFor(content)));
  }

  private PlanRef store(Plan plan) {
    Ref ref = context.bodies().write(document.id(), run.token() + "/plan", plan);
    return new PlanRef(plan.id(), plan.windows().size(), ref);
  }

  private Span slice(int number) {
    return Step.slice(number, content.extent().end(), sliceLength());
  }

  private int sliceCount() {
    return Step.slices(content.extent().end(), sliceLength());
  }

  private long sliceLength() {
    if (content.has(Medium.PICTURE)) {
      return VIDEO_SLICE_NS;
    }
    return content.has(Medium.TEXT) ? SLICE_BYTES : SLICE_NS;
  }
}
