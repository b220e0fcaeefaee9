package dev.reprise.inference.vision;

import dev.reprise.inference.graph.Graph;

/** ResNet with its classifier: pictures in, the probability of each label out. */
public final class ResNetArchitecture extends PictureArchitecture {
  public static final String MODEL_TYPE = "resnet";

  @Override
  String layers(Parts parts) {
    parts.config().expect("hidden_act", "relu");
    parts.config().expect("downsample_in_first_stage", "false");
    parts.config().expect("downsample_in_bottleneck", "false");
    Graph graph = parts.graph();
    // With every convolution in eight bits, this model's probabilities move by as much as 0.6.
    String features =
        new ResNet(graph, new ResNet.OwnNames(parts.weights(), "resnet."))
            .closeFeatures(parts.settings().input(graph, 1));
    String pooled = graph.op("Flatten", graph.op("GlobalAveragePool", features));
    return parts.scores(parts.blocks(0).exactLinear(pooled, "classifier.1"));
  }
}
