package dev.reprise.core.engine;

import dev.reprise.core.Stage;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Ports;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.recipe.Targets;
import dev.reprise.core.search.Search;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes sources in, and works the tasks that bring their documents up to date. */
public final class Engine {
  private final Context context;
  private final Admission admission;
  private final Advancer advancer;
  private final LaneWorker laneWorker;
  private final Publisher publisher;

  public Engine(Ports ports, Toolbox toolbox, Tuning tuning) {
    context = Context.of(ports, toolbox, tuning);
    admission = new Admission(context);
    advancer = new Advancer(context);
    laneWorker = new LaneWorker(context);
    publisher = new Publisher(context, admission);
  }

  public Reader reader() {
    return new Reader(context);
  }

  public Editor editor() {
    return new Editor(context);
  }

  public Questions questions(Search search) {
    return new Questions(context, search);
  }

  public Operator operator() {
    return new Operator(context);
  }

  /** Takes the standing audit a bounded step further. What it finds to do goes to the queue. */
  public AuditReport audit(Audit.Limits limits) {
    return new Audit(context, admission, limits).run();
  }

  /**
   * Takes an event's hint that something happened to a key. The caller then advances the document.
   *
   * @return its id, unless there is neither an object nor a document
   */
  public Optional<String> notice(String name) {
    return admission.look(name, Admission.Caller.EVENT).map(Document::id);
  }

  public Targets targets() {
    return context.targets();
  }

  /**
   * Takes in a source, or resumes or mends its document, and queues the work.
   *
   * @return the document's id
   */
  public String add(String name, Request request) {
    String id = new Requests(context).add(name, request);
    nudge(id);
    return id;
  }

  /** Queues whatever a document needs and no live worker is doing. */
  public void nudge(String document) {
    context.nudge(document);
  }

  /**
   * Does a task and, while the shift lasts, one of those that follow from it. The rest are queued.
   *
   * @param repeated whether an earlier delivery of this task may have ended half way
   * @throws OutageException if the task should be delivered again later
   */
  public void work(Task first, boolean repeated, Shift shift) {
    List<Task> next = perform(first, repeated, shift);
    while (!next.isEmpty()) {
      boolean goesOn = shift.takes(next.get(0), context.nowMs());
      List<Task> handedOn = next.subList(goesOn ? 1 : 0, next.size());
      if (!handedOn.isEmpty()) {
        context.ports().queue().send(handedOn, Duration.ZERO);
      }
      next = goesOn ? perform(next.get(0), false, shift) : List.of();
    }
  }

  private List<Task> perform(Task task, boolean repeated, Shift shift) {
    Snapshot snapshot = context.documents().snapshot(task.document()).orElse(null);
    if (snapshot == null) {
      return List.of();
    }
    Document document = snapshot.document();
    try {
      if (task.stage() == Stage.PUBLISH) {
        return publisher.publish(snapshot, repeated);
      }
      if (task.lane() == null) {
        return advancer.advance(
            snapshot, true, task.waiting() == null ? 0 : task.waiting().times());
      }
      if (laneWorker.work(snapshot, task.lane(), shift) == LaneWorker.End.OUT_OF_TIME) {
        context.ports().queue().send(List.of(task), Duration.ZERO);
        return List.of();
      }
      snapshot = context.documents().snapshot(task.document()).orElse(null);
      if (snapshot == null) {
        return List.of();
      }
      document = snapshot.document();
      return advancer.advance(snapshot, repeated, 0);
    } catch (OutageException e) {
      throw e;
    } catch (RepriseException e) {
      if (document.run() == null) {
        throw e;
      }
      admission.interrupt(document, e);
      return List.of(Task.advance(task.document()).behind(document.run()));
    }
  }
}
