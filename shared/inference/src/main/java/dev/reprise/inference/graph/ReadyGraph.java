package dev.reprise.inference.graph;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A family of models that are published as ONNX graphs, so that none has to be built. */
public interface ReadyGraph {
  /** All the published files that make up such a model. */
  List<String> files();

  /** Checks them, and copies what its runner loads into the empty folder {@code target}. */
  void install(Path source, Path target) throws IOException;
}
