package dev.reprise.functions;

import dev.reprise.aws.Clients;
import dev.reprise.aws.ModelShelf;
import dev.reprise.aws.Stack;
import dev.reprise.aws.StackSettings;
import dev.reprise.core.port.MediaReader;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.media.FfmpegReader;
import dev.reprise.outputs.BuiltIns;
import dev.reprise.search.StoredIndex;
import java.nio.file.Path;

/** What a function works with. It is made once, while Lambda starts the function. */
record Wiring(Stack stack, Log log) {
  /** The collector takes as much again and more, and the models lie outside the heap. */
  private static final long PRELOADED_INDEX_BYTES = Runtime.getRuntime().maxMemory() * 3 / 10;

  static Wiring fromEnvironment() {
    StackSettings settings = StackSettings.parse(System.getenv("REPRISE_SETTINGS"));
    Clients clients = Clients.fromEnvironment(System.getenv());
    Log log = new Log(settings.name(), System.out::println);
    ModelShelf shelf =
        new ModelShelf(clients, settings.stateBucket(), PreparedModel.BUILDER_VERSION);
    ModelCache cache =
        new ModelCache(shelf, Path.of(System.getProperty("java.io.tmpdir"), "models"));
    BuiltIns builtIns = new BuiltIns(shelf, cache::prepare);
    MediaReader media = new FfmpegReader();
    return new Wiring(
        new Stack(
            clients,
            settings,
            builtIns.toolbox(),
            media,
            log,
            ports -> new StoredIndex(ports, builtIns.embedder(media), PRELOADED_INDEX_BYTES)),
        log);
  }
}
