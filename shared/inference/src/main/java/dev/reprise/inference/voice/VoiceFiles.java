package dev.reprise.inference.voice;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.reprise.core.error.RefusedException;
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
    Path graph = target.resolve(GRAPH + ".onnx");
    if (this == SEGMENTER) {
      Files.copy(source.resolve(file), graph);
    } else {
      Files.write(graph, withoutLastRelu(source.resolve(file)).toByteArray());
      FilterBank.build(target);
    }
  }

  /**
   * CAM++ was trained to end in a batch norm, but some exports add a ReLU. That loses half of each
   * vector, and makes all voices seem alike.
   */
  private static ModelProto withoutLastRelu(Path file) throws IOException {
    try {
      ModelProto.Builder model = ModelProto.parseFrom(Files.readAllBytes(file)).toBuilder();
      GraphProto.Builder graph = model.getGraphBuilder();
      int last = graph.getNodeCount() - 1;
      if (last >= 0 && graph.getNode(last).getOpType().equals("Relu")) {
        graph.getNodeBuilder(last).setOpType("Identity");
      }
      return model.build();
    } catch (InvalidProtocolBufferException e) {
      throw new RefusedException(file + " is not an ONNX graph. Replace it", e);
    }
  }
}
