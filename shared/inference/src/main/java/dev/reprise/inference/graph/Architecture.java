package dev.reprise.inference.graph;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Turns the published files of one family of models into what its runner loads. */
public interface Architecture {
  /** The published files that {@link #build} reads, besides the config and the weights. */
  List<String> files();

  /** Writes graphs and tables into the empty folder {@code target}. */
  void build(Path source, Safetensors weights, Path target) throws IOException;
}
