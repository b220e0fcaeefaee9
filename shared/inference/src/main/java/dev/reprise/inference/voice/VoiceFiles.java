package dev.reprise.inference.voice;

import dev.reprise.inference.graph.ReadyGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The two models that tell speakers apart, as sherpa-onnx publishes them. */
public enum VoiceFiles implements ReadyGraph {
  SEGMENTER("pyannote_segmentation", "pyannote-segmentation-3", "model.onnx"),
  ENCODER(
      "campplus",
      "speaker-embedding",
      "3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx");

  static final String GRAPH = "model";

  private final String type;
  private final String partOfName;
  private final String file;

  VoiceFiles(String type, String partOfName, String file) {
    this.type = type;
    this.partOfName = partOfName;
    this.file = file;
  }

  public static Optional<VoiceFiles> named(String model) {
    return Stream.of(values()).filter(files -> model.contains(files.partOfName)).findFirst();
  }

  public String type() {
    return type;
  }

  @Override
  public List<String> files() {
    return List.of(file);
  }

  @Override
  public void install(Path source, Path target) throws IOException {
    Files.copy(source.resolve(file), target.resolve(GRAPH + ".onnx"));
    if (this == ENCODER) {
      FilterBank.build(target);
    }
  }
}
