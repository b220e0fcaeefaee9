package dev.reprise.search;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Models;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.search.Corpus;
import dev.reprise.core.search.Embedder;
import dev.reprise.core.search.IndexCommit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.Search;
import dev.reprise.core.search.SearchQuery;
import dev.reprise.inference.ModelStore;
import dev.reprise.media.FfmpegReader;
import dev.reprise.outputs.BuiltIns;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.jspecify.annotations.Nullable;

/** The Java half of {@code scripts/bench search-scale}. Each step prints a line of JSON. */
public final class ScaleBench {
  private static final String MODEL = "sentence-transformers/all-MiniLM-L6-v2";
  private static final int SINGLE_COMMITS = 100;
  private static final int QUERIES = 200;

  private final Path folder;
  private final ModelStore models =
      ModelStore.fromEnvironment(System.getenv(), (name, done, total) -> {});

  private ScaleBench(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    ScaleBench bench = new ScaleBench(Path.of(args[1]));
    Object result =
        switch (args[0]) {
          case "grow" -> bench.grow(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
          case "ask" -> bench.ask();
          case "store" -> bench.store();
          case "queries" -> Map.of("queries", queries());
          default -> throw new IllegalArgumentException(args[0]);
        };
    System.out.println(Json.text(result));
  }

  /** The last hours are published one by one, and the bytes of each commit's new files counted. */
  private Object grow(int from, int to) throws IOException {
    Model model = new Model(MODEL, models.generation(MODEL));
    SyntheticSpeech speech = new SyntheticSpeech(to);
    try (Directory directory = FSDirectory.open(files())) {
      try (IndexEditor editor = new IndexEditor(directory, from == 0)) {
        for (int hour = from; hour < to - SINGLE_COMMITS; hour++) {
          editor.add(speech.hour(hour, model));
        }
        editor.commit();
      }
      List<Long> written = new ArrayList<>();
      for (int hour = to - SINGLE_COMMITS; hour < to; hour++) {
        Map<String, Long> before = sizes();
        try (IndexEditor editor = new IndexEditor(directory, false)) {
          editor.add(speech.hour(hour, model));
          editor.commit();
        }
        Map<String, Long> after = sizes();
        after.keySet().removeAll(before.keySet());
        written.add(after.values().stream().mapToLong(size -> size).sum());
      }
      return Map.of("written", written, "files", sizes(), "model", model);
    }
  }

  private static List<String> queries() {
    SyntheticSpeech speech = new SyntheticSpeech(0);
    return IntStream.range(0, 3 * QUERIES).mapToObj(i -> speech.words(2 + i % 7)).toList();
  }

  /** No query is asked twice. Each is embedded by the real model, within its time. */
  private Object ask() {
    Embedder embedder =
        new BuiltIns(new NoModels(), model -> models.prepare(model.name(), model.generation()))
            .embedder(new FfmpegReader());
    Search index = new FolderIndex(folder, new AllVisible(), embedder);
    Iterator<String> texts = queries().iterator();
    List<Map.Entry<String, String>> filters =
        List.of(
            Map.entry("speaker", "Speaker 2"),
            Map.entry("meta.team", "team 3"),
            Map.entry("from", "10m"));
    Map<String, List<Double>> timesMs = new TreeMap<>();
    for (String round : List.of("warming", "plain", "filtered")) {
      timesMs.put(round, new ArrayList<>());
      for (int i = 0; i < QUERIES; i++) {
        boolean filtered = round.equals("filtered") || (round.equals("warming") && i % 2 == 1);
        SearchQuery query = SearchQuery.ofText(texts.next(), filtered ? filters : List.of());
        long startNs = System.nanoTime();
        Results results = index.find(query);
        timesMs.get(round).add((System.nanoTime() - startNs) / 1e6);
        if (results.hits().isEmpty() || !results.notes().isEmpty()) {
          throw new AssertionError(query.text() + ": " + results);
        }
      }
    }
    return timesMs;
  }

  /** Lays the files out as a bucket would hold them, and gives their commit. */
  private Object store() throws IOException {
    Path objects = folder.resolve("objects");
    Files.createDirectories(objects.resolve(Keys.of(1, "")));
    Map<String, IndexCommit.StoredFile> stored = new HashMap<>();
    for (Map.Entry<String, Long> file : sizes().entrySet()) {
      Files.createLink(objects.resolve(Keys.of(1, file.getKey())), files().resolve(file.getKey()));
      stored.put(file.getKey(), new IndexCommit.StoredFile(1, file.getValue()));
    }
    return new IndexCommit(
        1, 1, stored, Opening.write(new OnDisk(objects), new PageCache(), 1, stored), null);
  }

  private Path files() {
    return folder.resolve("format-1");
  }

  private Map<String, Long> sizes() throws IOException {
    try (Stream<Path> files = Files.list(files())) {
      return files
          .map(Path::toFile)
          .filter(file -> !file.getName().endsWith(".lock"))
          .collect(Collectors.toMap(File::getName, File::length));
    }
  }

  private record NoModels() implements Models {
    @Override
    public String generation(String name) {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean has(String name, String generation) {
      return false;
    }
  }

  private record AllVisible() implements Corpus {
    @Override
    public Stream<Catalog.Listing> after(@Nullable String position) {
      throw new AssertionError("the index is missing or damaged");
    }

    @Override
    public Optional<PublishedDocument> open(String id) {
      return Optional.empty();
    }

    @Override
    public Set<String> visible(Set<String> ids) {
      return ids;
    }
  }

  private record OnDisk(Path root) implements ObjectStore {
    @Override
    public Optional<byte[]> get(String key, Span range) {
      try (InputStream file = Files.newInputStream(root.resolve(key))) {
        file.skipNBytes(range.start());
        return Optional.of(file.readNBytes((int) range.length()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void putIfAbsent(String key, byte[] bytes) {
      try {
        Files.write(root.resolve(key), bytes);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public Optional<byte[]> get(String key) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<String> list(String prefix, @Nullable String after, int limit) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void delete(List<String> keys) {
      throw new UnsupportedOperationException();
    }
  }
}
