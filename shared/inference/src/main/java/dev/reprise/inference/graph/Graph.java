package dev.reprise.inference.graph;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.protobuf.ByteString;
import dev.reprise.core.error.OutageException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Writes one ONNX graph. Values are known by their names. Large constants go straight to a second
 * file, which keeps them off the heap here and lets ONNX Runtime map them.
 */
public final class Graph implements Closeable {
  /** Stands for an optional input or output that is left out. */
  public static final String NONE = "";

  private static final String MICROSOFT = "com.microsoft";
  private static final int MAX_INLINE_BYTES = 1024;
  private static final int ALIGNMENT_BYTES = 64;

  private final GraphProto.Builder graph = GraphProto.newBuilder();
  private final Map<TensorProto, String> inlineConstants = new HashMap<>();
  private final Path folder;
  private final FileChannel weights;
  private int valueCount;

  public Graph(Path folder, String name) throws IOException {
    this.folder = folder;
    graph.setName(name);
    weights =
        FileChannel.open(
            folder.resolve(weightsFile()), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /** Declares an input; a negative size may differ from run to run. */
  public String input(String name, DataType type, long... shape) {
    var tensor = graph.addInputBuilder().setName(name).getTypeBuilder().getTensorTypeBuilder();
    var dimensions = tensor.setElemType(type.getNumber()).getShapeBuilder();
    for (long size : shape) {
      var dimension = dimensions.addDimBuilder();
      if (size >= 0) {
        dimension.setDimValue(size);
      }
    }
    return name;
  }

  /** Gives a node's result a name by which callers can fetch it. Call it after the last use. */
  public void output(String name, String value) {
    for (NodeProto.Builder node : graph.getNodeBuilderList()) {
      int index = node.getOutputList().indexOf(value);
      if (index >= 0) {
        node.setOutput(index, name);
      }
    }
    graph.addOutputBuilder().setName(name);
  }

  /** A standard operator with one result and no attributes. */
  public String op(String type, String... inputs) {
    return node(type, inputs).result();
  }

  public Node node(String type, String... inputs) {
    return new Node(graph.addNodeBuilder().setOpType(type).addAllInput(List.of(inputs)));
  }

  /** One of ONNX Runtime's own fused operators. */
  public Node fused(String type, String... inputs) {
    Node node = node(type, inputs);
    node.proto.setDomain(MICROSOFT);
    return node;
  }

  public String reshape(String value, long... shape) {
    return op("Reshape", value, longs(shape));
  }

  public String transpose(String value, long... order) {
    return node("Transpose", value).withList("perm", order).result();
  }

  public String slice(String value, int axis, long start, long end) {
    return op("Slice", value, longs(start), longs(end), longs(axis));
  }

  /** Cuts a value into equal parts along an axis. */
  public List<String> split(String value, int axis, int parts) {
    return node("Split", value).with("axis", axis).with("num_outputs", parts).results(parts);
  }

  public String concat(List<String> values, int axis) {
    return node("Concat", values.toArray(String[]::new)).with("axis", axis).result();
  }

  public String scalar(float value) {
    return constant(DataType.FLOAT, buffer(Float.BYTES).putFloat(0, value), List.of());
  }

  public String scalar(DataType type, int value) {
    return inline(integer(type, value));
  }

  String unsharedScalar(DataType type, int value) {
    return initializer(integer(type, value));
  }

  private static TensorProto.Builder integer(DataType type, int value) {
    return TensorProto.newBuilder().setDataType(type.getNumber()).addInt32Data(value);
  }

  public String longs(long... values) {
    ByteBuffer bytes = buffer(values.length * Long.BYTES);
    bytes.asLongBuffer().put(values);
    return constant(DataType.INT64, bytes, List.of(values.length));
  }

  public String floats(float... values) {
    return floats(Tensor.of(values, values.length));
  }

  public String floats(Tensor tensor) {
    float[] values = tensor.values();
    ByteBuffer bytes = buffer(values.length * Float.BYTES);
    bytes.asFloatBuffer().put(values);
    return constant(DataType.FLOAT, bytes, tensor.shape());
  }

  public String bytes(byte[] values, Integer... shape) {
    return constant(DataType.INT8, ByteBuffer.wrap(values), List.of(shape));
  }

  private String constant(DataType type, ByteBuffer data, List<Integer> shape) {
    TensorProto.Builder tensor = TensorProto.newBuilder().setDataType(type.getNumber());
    shape.forEach(tensor::addDims);
    if (data.remaining() <= MAX_INLINE_BYTES) {
      return inline(tensor.setRawData(ByteString.copyFrom(data)));
    }
    tensor.setDataLocation(TensorProto.DataLocation.EXTERNAL);
    tensor.addExternalDataBuilder().setKey("location").setValue(weightsFile());
    tensor.addExternalDataBuilder().setKey("length").setValue(Long.toString(data.remaining()));
    tensor.addExternalDataBuilder().setKey("offset").setValue(Long.toString(append(data)));
    return initializer(tensor);
  }

  private String inline(TensorProto.Builder tensor) {
    return inlineConstants.computeIfAbsent(tensor.build(), unused -> initializer(tensor));
  }

  private String initializer(TensorProto.Builder tensor) {
    graph.addInitializer(tensor.setName(newName()));
    return tensor.getName();
  }

  private long append(ByteBuffer data) {
    try {
      long offset = (weights.size() + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
      weights.position(offset);
      while (data.hasRemaining()) {
        weights.write(data);
      }
      return offset;
    } catch (IOException e) {
      throw OutageException.ofDisk("write to " + folder, e);
    }
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private String weightsFile() {
    return graph.getName() + ".weights";
  }

  private String newName() {
    return "v" + valueCount++;
  }

  /** Writes the graph's own file. */
  @Override
  public void close() throws IOException {
    weights.close();
    ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(10).setGraph(graph);
    model.addOpsetImportBuilder().setDomain("").setVersion(21);
    model.addOpsetImportBuilder().setDomain(MICROSOFT).setVersion(1);
    Files.write(folder.resolve(graph.getName() + ".onnx"), model.build().toByteArray());
  }

  /** An operator that still takes attributes. Asking for its results completes it. */
  public final class Node {
    private final NodeProto.Builder proto;

    private Node(NodeProto.Builder proto) {
      this.proto = proto;
    }

    public Node with(String name, int value) {
      attribute(name, AttributeType.INT).setI(value);
      return this;
    }

    public Node with(String name, float value) {
      attribute(name, AttributeType.FLOAT).setF(value);
      return this;
    }

    public Node with(String name, String value) {
      attribute(name, AttributeType.STRING).setS(ByteString.copyFromUtf8(value));
      return this;
    }

    public Node withList(String name, long... values) {
      attribute(name, AttributeType.INTS).addAllInts(LongStream.of(values).boxed().toList());
      return this;
    }

    private AttributeProto.Builder attribute(String name, AttributeType type) {
      return proto.addAttributeBuilder().setName(name).setType(type);
    }

    public String result() {
      return results(1).get(0);
    }

    public List<String> results(int count) {
      List<String> names = Stream.generate(Graph.this::newName).limit(count).toList();
      proto.addAllOutput(names);
      return names;
    }
  }
}
