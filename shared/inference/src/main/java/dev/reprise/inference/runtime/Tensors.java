package dev.reprise.inference.runtime;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** The named inputs or outputs of a run: views of the caller's buffers, with nothing copied. */
public final class Tensors implements AutoCloseable {
  private final Map<String, OnnxTensor> byName = new HashMap<>();

  /** A buffer that ONNX Runtime can use in place. */
  public static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** Adds a view of as many of the buffer's first bytes as the shape needs. */
  public Tensors add(String name, OnnxJavaType type, ByteBuffer buffer, long... shape) {
    int bytes = (int) LongStream.of(shape).reduce(type.size, (a, b) -> a * b);
    try {
      byName.put(
          name, OnnxTensor.createTensor(Session.ENVIRONMENT, buffer.slice(0, bytes), shape, type));
      return this;
    } catch (OrtException e) {
      throw Session.failed(e);
    }
  }

  /** Adds a copy of one sequence of ids, as a batch of one. */
  public Tensors add(String name, long[] ids) {
    try {
      byName.put(name, OnnxTensor.createTensor(Session.ENVIRONMENT, new long[][] {ids}));
      return this;
    } catch (OrtException e) {
      throw Session.failed(e);
    }
  }

  Map<String, OnnxTensor> byName() {
    return byName;
  }

  @Override
  public void close() {
    byName.values().forEach(OnnxTensor::close);
    byName.clear();
  }
}
