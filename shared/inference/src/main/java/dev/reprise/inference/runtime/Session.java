package dev.reprise.inference.runtime;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import java.nio.file.Path;
import java.util.Set;

/** One loaded graph. Any number of threads may run it, and each run stays on its own thread. */
public final class Session implements AutoCloseable {
  static final OrtEnvironment ENVIRONMENT =
      OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

  private final OrtSession session;

  private Session(OrtSession session) {
    this.session = session;
  }

  public static Session open(PreparedModel model, String graph) {
    try (Session probe = load(model, SaturationProbe.GRAPH, /* avoidSaturation= */ false)) {
      return load(model, graph, SaturationProbe.saturates(probe));
    }
  }

  private static Session load(PreparedModel model, String graph, boolean avoidSaturation) {
    Path file = model.folder().resolve(graph + ".onnx");
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      ENVIRONMENT.setTelemetry(false);
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      options.setIntraOpNumThreads(1);
      options.setMemoryPatternOptimization(false);
      options.addConfigEntry("session.x64quantprecision", avoidSaturation ? "1" : "0");
      return new Session(ENVIRONMENT.createSession(file.toString(), options));
    } catch (OrtException e) {
      throw new RefusedException(
          "cannot load %s: %s. Choose another model".formatted(file, Reasons.of(e)), e);
    }
  }

  /** Runs the graph. Every output is written in place, into the tensor of its name. */
  public void run(Tensors inputs, Tensors outputs) {
    try {
      session.run(inputs.byName(), outputs.byName()).close();
    } catch (OrtException e) {
      throw failed(e);
    }
  }

  /** Runs the graph, and copies out one output. */
  public float[] run(Tensors inputs, String output) {
    try (OrtSession.Result result = session.run(inputs.byName(), Set.of(output))) {
      return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
    } catch (OrtException e) {
      throw failed(e);
    }
  }

  static BadInputException failed(OrtException cause) {
    return new BadInputException(
        "the model failed: %s. Try again, or choose another model".formatted(Reasons.of(cause)),
        cause);
  }

  @Override
  public void close() {
    try {
      session.close();
    } catch (OrtException e) {
      throw failed(e);
    }
  }
}
