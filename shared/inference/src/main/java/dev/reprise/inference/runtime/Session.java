package dev.reprise.inference.runtime;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One loaded graph. Any number of threads may run it, and each run stays on its own thread. */
public final class Session implements AutoCloseable {
  static final OrtEnvironment ENVIRONMENT =
      OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

  /** Direct buffers are freed only by the garbage collector, so each thread reuses one. */
  private static final ThreadLocal<ByteBuffer> INPUT =
      ThreadLocal.withInitial(() -> Tensors.allocate(0));

  private final OrtSession session;

  private Session(OrtSession session) {
    this.session = session;
  }

  public static Session open(PreparedModel model, String graph) {
    try (Session probe = load(model, SaturationProbe.GRAPH, /* avoidSaturation= */ false)) {
      return load(model, graph, SaturationProbe.saturates(probe));
    }
  }

  /** Loads the graphs side by side, since every lane is waiting for them. */
  public static List<Session> openAll(PreparedModel model, String... graphs) {
    List<CompletableFuture<Session>> loading =
        Stream.of(graphs)
            .map(graph -> CompletableFuture.supplyAsync(() -> open(model, graph)))
            .toList();
    try {
      return loading.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      loading.forEach(each -> each.thenAccept(Session::close).exceptionally(failed -> null).join());
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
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
      FloatBuffer values =
          result.get(0) instanceof OnnxTensor tensor ? tensor.getFloatBuffer() : null;
      if (values == null) {
        throw new BadInputException(
            "the model's output %s is not a tensor of floats. Export it with its scores as the first output"
                .formatted(output));
      }
      return values.array();
    } catch (OrtException e) {
      throw failed(e);
    }
  }

  /** Runs a graph that has one input, of floats, and copies out its first output. */
  public float[] run(Consumer<FloatBuffer> fill, long... shape) {
    int bytes = Math.toIntExact(LongStream.of(shape).reduce(Float.BYTES, Math::multiplyExact));
    if (INPUT.get().capacity() < bytes) {
      INPUT.set(Tensors.allocate(bytes));
    }
    fill.accept(INPUT.get().asFloatBuffer());
    try (Tensors inputs = new Tensors()) {
      inputs.add(session.getInputNames().iterator().next(), OnnxJavaType.FLOAT, INPUT.get(), shape);
      return run(inputs, session.getOutputNames().iterator().next());
    }
  }

  /** The size of each axis of the first input, negative where any will do. */
  public long[] inputShape() {
    try {
      return session.getInputInfo().values().iterator().next().getInfo() instanceof TensorInfo info
          ? info.getShape()
          : new long[0];
    } catch (OrtException e) {
      throw failed(e);
    }
  }

  /** The only batch size that the graph takes, or less than one if it takes any. */
  public int fixedBatch() {
    long[] shape = inputShape();
    return shape.length == 0 ? 0 : (int) shape[0];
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
