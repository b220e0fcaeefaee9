package dev.reprise.cli;

import dev.reprise.aws.Calls;
import dev.reprise.aws.Clients;
import dev.reprise.aws.FileUploads;
import dev.reprise.aws.Stack;
import dev.reprise.aws.StackSettings;
import dev.reprise.core.engine.Audit;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Reader;
import dev.reprise.core.engine.Status;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Observer;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.recipe.Targets;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Tally;
import dev.reprise.local.Downloads;
import dev.reprise.media.FfmpegReader;
import dev.reprise.outputs.BuiltIns;
import dev.reprise.search.StoredIndex;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;

/** A deployed stack. Its functions do the work; a command changes rows, and looks on. */
final class StackLibrary implements Library {
  private static final long POLL_MS = 1000;
  private static final int MOST_POLLED = 50;

  private final Stack stack;
  private final StackModels models;
  private final StackKeys keys;
  private final FileUploads uploads;

  /** What each document had computed before this command. */
  private final Map<String, Tally> before = new HashMap<>();

  static StackLibrary open(Session session, String name, Map<String, String> environment) {
    Clients clients = Clients.fromEnvironment(environment);
    return new StackLibrary(session, clients, settings(clients, name));
  }

  private StackLibrary(Session session, Clients clients, StackSettings settings) {
    models = new StackModels(session, clients, settings);
    keys = new StackKeys(settings.watched());
    uploads = new FileUploads(clients, settings.watched());
    BuiltIns builtIns = new BuiltIns(models, models::prepare);
    MediaReader media = new FfmpegReader();
    stack =
        new Stack(
            clients,
            settings,
            builtIns.toolbox(),
            media,
            Observer.NONE,
            ports -> new StoredIndex(ports, builtIns.embedder(media)));
  }

  private static StackSettings settings(Clients clients, String name) {
    return Calls.to("look up the stack " + name, () -> output(clients, name))
        .map(StackSettings::parse)
        .orElseThrow(
            () ->
                new RefusedException(
                    "there is no Reprise stack \"%s\" in this account and region. Run `reprise deploy --stack %s`"
                        .formatted(name, name)));
  }

  private static Optional<String> output(Clients clients, String name) {
    try {
      return clients
          .client(CloudFormationClient.class, CloudFormationClient::builder)
          .describeStacks(ask -> ask.stackName(name))
          .stacks()
          .stream()
          .flatMap(found -> found.outputs().stream())
          .filter(output -> output.outputKey().equals("Settings"))
          .map(output -> output.outputValue())
          .findFirst();
    } catch (CloudFormationException e) {
      if ("ValidationError".equals(e.awsErrorDetails().errorCode())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public Engine engine() {
    return stack.engine();
  }

  @Override
  public SearchIndex index() {
    return stack.index();
  }

  @Override
  public void provide(Collection<Model> wanted) {
    wanted.forEach(models::provide);
  }

  @Override
  public void supply(Request request) {
    Targets targets = engine().targets();
    models.supply(targets.current(targets.select(null, request)));
  }

  /** The steps of a deployment that a template cannot take. Each may be taken again. */
  void setUp(boolean uploadAgain) {
    models.restock(uploadAgain);
    supply(Request.DEFAULT);
    // The first audit notes the time. Objects from before it wait for a backfill.
    engine().audit(Audit.Limits.scheduled(System.currentTimeMillis()));
    stack.bucket().sendEvents();
  }

  @Override
  public Uploads uploads() {
    return stack.uploads();
  }

  String uploadsGoTo() {
    return keys.address();
  }

  @Override
  public String nameOf(String typed) {
    String key = keys.typed(typed);
    boolean known = engine().reader().document(Document.idOf(key)).isPresent();
    return !known && Files.isRegularFile(Path.of(typed)) ? keys.ofFile(typed, typed) : key;
  }

  @Override
  public Optional<String> folderOf(String typed) {
    return typed.endsWith("/")
        ? Optional.of(keys.typed(typed))
        : SourceNames.folder(typed).map(keys::ofFolder);
  }

  @Override
  public String bring(String argument, String source, Request request, boolean replace) {
    if (Downloads.isUrl(source)) {
      throw new BadInputException("a stack reads only its bucket. Download this, and add the file");
    }
    boolean isFile = Files.isRegularFile(Path.of(source));
    String key = keys.watched(isFile ? keys.ofFile(argument, source) : keys.typed(argument));
    remember(Document.idOf(key));
    if (isFile) {
      uploads.upload(Path.of(source), key, request.asMetadata(), replace);
    }
    return key;
  }

  private void remember(String document) {
    before.computeIfAbsent(document, this::tally);
  }

  private Tally tally(String document) {
    return engine().reader().status(document).map(Status::counts).orElse(Tally.ZERO);
  }

  /** Lambda starts them. */
  @Override
  public void startWorkers() {}

  @Override
  public List<String> awaitNews(Set<String> documents) throws InterruptedException {
    documents.forEach(this::remember);
    Thread.sleep(POLL_MS);
    return documents.stream().limit(MOST_POLLED).toList();
  }

  /** The command has no workers. */
  @Override
  public void drain() {}

  @Override
  public Optional<Throwable> failure(String document) {
    return engine()
        .reader()
        .document(document)
        .filter(Document::paused)
        .map(
            paused ->
                new OutageException(
                    "the stack has reached its daily cap. It goes on by itself tomorrow, or deploy with a higher DailyCapHours"));
  }

  /** A document counts by kind, so outputs of one kind share their count, in order. */
  @Override
  public Map<String, Integer> computed(String document) {
    Map<String, Long> left = new HashMap<>(tally(document).accepted());
    before
        .getOrDefault(document, Tally.ZERO)
        .accepted()
        .forEach((kind, count) -> left.merge(kind, -count, Long::sum));
    Map<String, Integer> computed = new HashMap<>();
    Reader reader = engine().reader();
    for (Manifest.Entry output :
        reader
            .document(document)
            .flatMap(reader::open)
            .map(published -> published.manifest().latest())
            .orElse(List.of())) {
      long share = Math.min(output.coverage().complete(), left.getOrDefault(output.kind(), 0L));
      left.merge(output.kind(), -share, Long::sum);
      computed.put(output.name(), (int) Math.max(0, share));
    }
    return computed;
  }

  @Override
  public void close() {}
}
