package dev.reprise.inference.graph;

import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A safetensors file: the length of a JSON header, the header, then the tensors' bytes. Tensors are
 * mapped, not read.
 */
public final class Safetensors implements Closeable {
  public static final String FILE = "model.safetensors";

  private static final int MAX_HEADER_BYTES = 16 << 20;

  private final Path file;
  private final FileChannel channel;
  private final JsonNode header;
  private final long dataStart;

  private Safetensors(Path file, FileChannel channel) throws IOException {
    this.file = file;
    this.channel = channel;
    long headerBytes = map(0, Long.BYTES).getLong();
    if (headerBytes < 0 || headerBytes > MAX_HEADER_BYTES) {
      throw refused("is not a safetensors file");
    }
    byte[] json = new byte[(int) headerBytes];
    map(Long.BYTES, headerBytes).get(json);
    try {
      header = Json.MAPPER.readTree(json);
    } catch (IOException e) {
      throw refused("has an unreadable header");
    }
    dataStart = Long.BYTES + headerBytes;
  }

  public static Safetensors open(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file);
    try {
      return new Safetensors(file, channel);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  public boolean has(String name) {
    return header.has(name);
  }

  public Tensor tensor(String name) {
    if (!has(name)) {
      throw refused("has no tensor " + name);
    }
    JsonNode entry = header.get(name);
    Encoding encoding = encoding(entry.path("dtype").asText());
    List<Integer> shape = new ArrayList<>();
    entry.path("shape").forEach(size -> shape.add(size.isInt() ? size.intValue() : 0));
    double bytes = shape.stream().mapToDouble(size -> size).reduce(encoding.bytes, (a, b) -> a * b);
    long start = entry.path("data_offsets").path(0).asLong(-1);
    long end = entry.path("data_offsets").path(1).asLong(-1);
    if (shape.isEmpty()
        || Collections.min(shape) < 1
        || bytes > Integer.MAX_VALUE
        || start < 0
        || end - start != (long) bytes) {
      throw refused("describes tensor " + name + " wrongly");
    }
    ByteBuffer data = map(dataStart + start, end - start);
    int rowBytes = data.capacity() / shape.get(0);
    return new Tensor(shape, row -> encoding.decode(data.slice(row * rowBytes, rowBytes)));
  }

  private Encoding encoding(String dtype) {
    return Arrays.stream(Encoding.values())
        .filter(encoding -> encoding.name().equals(dtype))
        .findFirst()
        .orElseThrow(() -> refused("holds weights that are not F32, F16 or BF16"));
  }

  private ByteBuffer map(long position, long bytes) {
    try {
      if (position < 0 || bytes > channel.size() - position) {
        throw refused("is cut off");
      }
      return channel
          .map(FileChannel.MapMode.READ_ONLY, position, bytes)
          .order(ByteOrder.LITTLE_ENDIAN);
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + file, e);
    }
  }

  private RefusedException refused(String problem) {
    return new RefusedException(
        "%s %s. Replace the file, or choose another model".formatted(file, problem));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private enum Encoding {
    F32(4),
    F16(2),
    BF16(2);

    final int bytes;

    Encoding(int bytes) {
      this.bytes = bytes;
    }

    float[] decode(ByteBuffer data) {
      data.order(ByteOrder.LITTLE_ENDIAN);
      float[] values = new float[data.remaining() / bytes];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            switch (this) {
              case F32 -> data.getFloat();
              case F16 -> Fp16Conversions.fp16ToFloat(data.getShort());
              case BF16 -> Fp16Conversions.bf16ToFloat(data.getShort());
            };
      }
      return values;
    }
  }
}
