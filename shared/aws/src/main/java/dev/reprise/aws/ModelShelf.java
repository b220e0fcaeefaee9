package dev.reprise.aws;

import dev.reprise.core.Json;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.core.sync.ResponseTransformer;

/**
 * Prepared models in the state bucket, and the generation that each name stands for. Aliases are
 * read afresh every time: functions that disagreed about one would undo each other's runs.
 */
public final class ModelShelf implements Models {
  private static final int VERSION = 1;
  private static final String ALIASES = "models/aliases/";

  private final Clients clients;
  private final String bucket;
  private final S3Store store;
  private final int builderVersion;

  private record Alias(int version, String name, String generation) {}

  /** Written after the files that it names, so a model is either whole or not there. */
  private record Contents(int version, Map<String, Long> sizes) {}

  /** {@code builderVersion} keeps apart the folders that different builders make of one model. */
  public ModelShelf(Clients clients, String bucket, int builderVersion) {
    this.clients = clients;
    this.bucket = bucket;
    this.builderVersion = builderVersion;
    store = new S3Store(clients, bucket);
  }

  @Override
  public String generation(String name) {
    return alias(name).orElseThrow(() -> missing(name));
  }

  @Override
  public boolean has(String name, String generation) {
    return contents(generation).isPresent();
  }

  public Optional<String> alias(String name) {
    return store.get(ALIASES + name).map(json -> Json.read(json, Alias.class).generation());
  }

  /** Every name, with the generation that it stands for. */
  public List<Model> aliases() {
    return store.list(ALIASES, null, Integer.MAX_VALUE).stream()
        .map(key -> key.substring(ALIASES.length()))
        .map(name -> new Model(name, generation(name)))
        .toList();
  }

  public void moveAlias(Model model) {
    put(
        ALIASES + model.name(),
        RequestBody.fromBytes(Json.bytes(new Alias(VERSION, model.name(), model.generation()))));
  }

  /** Uploads a prepared folder, over whatever an earlier upload left. */
  public void upload(String generation, Path folder) {
    Map<String, Long> sizes = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        put(prefix(generation) + "/" + name, RequestBody.fromFile(file));
        sizes.put(name, Files.size(file));
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + folder, e);
    }
    put(
        prefix(generation) + ".json",
        RequestBody.fromBytes(Json.bytes(new Contents(VERSION, sizes))));
  }

  /** The size of each of a model's files. */
  public Map<String, Long> files(Model model) {
    return contents(model.generation()).orElseThrow(() -> missing(model.name())).sizes();
  }

  /** Copies one of a model's files to a path that holds nothing. */
  public void download(Model model, String file, Path to) {
    String key = prefix(model.generation()) + "/" + file;
    Calls.to(
        "download " + key,
        () ->
            clients
                .s3()
                .getObject(get -> get.bucket(bucket).key(key), ResponseTransformer.toFile(to)));
  }

  private Optional<Contents> contents(String generation) {
    return store.get(prefix(generation) + ".json").map(json -> Json.read(json, Contents.class));
  }

  private void put(String key, RequestBody body) {
    Calls.to(
        "write " + key, () -> clients.s3().putObject(put -> put.bucket(bucket).key(key), body));
  }

  private String prefix(String generation) {
    return "models/prepared-" + builderVersion + "/" + generation;
  }

  private static RefusedException missing(String name) {
    return new RefusedException(
        "the stack does not have the model %s. Run `reprise setup --stack NAME`".formatted(name));
  }
}
