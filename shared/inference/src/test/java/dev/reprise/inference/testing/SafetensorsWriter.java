package dev.reprise.inference.testing;

import dev.reprise.core.Json;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes safetensors files. */
public final class SafetensorsWriter {
  private final Map<String, Object> header = new LinkedHashMap<>();
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();

  public SafetensorsWriter add(String name, String dtype, List<Integer> shape, byte[] bytes) {
    List<Integer> offsets = List.of(data.size(), data.size() + bytes.length);
    header.put(name, Map.of("dtype", dtype, "shape", shape, "data_offsets", offsets));
    data.writeBytes(bytes);
    return this;
  }

  public SafetensorsWriter add(String name, List<Integer> shape, float[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
    return add(name, "F32", shape, bytes.array());
  }

  public byte[] bytes() {
    return file(Json.bytes(header), data.toByteArray());
  }

  public static byte[] file(byte[] header, byte[] data) {
    return ByteBuffer.allocate(Long.BYTES + header.length + data.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(header.length)
        .put(header)
        .put(data)
        .array();
  }
}
