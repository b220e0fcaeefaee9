package dev.reprise.inference;

import static dev.reprise.inference.FakeHub.MODEL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.FakeHub.Fault;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.speech.Whisper;
import dev.reprise.inference.text.TextEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelStoreTest {
  @TempDir Path temp;

  private final Map<String, String> env = new HashMap<>();
  private final List<List<Long>> progress = new CopyOnWriteArrayList<>();
  private FakeHub hub;

  @BeforeEach
  void startHub() throws IOException {
    hub = new FakeHub();
    env.put("HF_ENDPOINT", hub.endpoint());
    env.put("REPRISE_MODELS", temp.resolve("cache").toString());
    env.put("REPRISE_MODEL_PATH", temp.resolve("mine").toString());
  }

  @AfterEach
  void stopHub() {
    hub.close();
  }

  private ModelStore store() {
    return ModelStore.fromEnvironment(
        env, (label, done, total) -> progress.add(List.of(done, total)));
  }

  private PreparedModel prepare() {
    return store().prepare(MODEL, store().generation(MODEL));
  }

  private static float[] vector(PreparedModel model) {
    try (TextEncoder encoder = TextEncoder.open(model)) {
      return encoder.embed(List.of("sea lamp")).get(0);
    }
  }

  @Test
  void downloadsOnceAndThenNeedsNoHub() {
    float[] first = vector(prepare());
    long total = hub.files.values().stream().mapToLong(bytes -> bytes.length).sum();
    assertThat(progress).last().isEqualTo(List.of(total, total));

    hub.requests.set(0);
    assertThat(vector(prepare())).hasSize(ToyModel.WIDTH).isEqualTo(first);
    assertThat(hub.requests).hasValue(0);
  }

  @Test
  void knowsAPinnedGenerationWithNoHubAndNoCache() {
    String generation = store().generation("openai/whisper-base");

    assertThat(generation).isEqualTo("2542c64754eea96765749a061421cd61");
    assertThat(store().has("openai/whisper-base", generation)).isTrue();
    assertThat(hub.requests).hasValue(0);
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void sendsTheTokenToTheHubAlone() {
    env.put("HF_TOKEN", "sesame");
    prepare();

    assertThat(hub.tokensAtHub).containsExactly("Bearer sesame");
    assertThat(hub.weightDownloads).hasValue(1);
    assertThat(hub.tokensAtStorage).isEmpty();
  }

  @Test
  void theSameBytesInAFolderAreTheSameGeneration() throws IOException {
    String fromHub = store().generation(MODEL);
    ToyModel.write(hub.files, temp.resolve("mine").resolve(MODEL));

    assertThat(prepare().generation()).isEqualTo(fromHub);
    assertThat(hub.weightDownloads).hasValue(0);
  }

  @Test
  void aChangedFolderIsANewGenerationAndTheOldOneStaysUsable() throws IOException {
    Path folder = temp.resolve("mine").resolve(MODEL);
    ToyModel.write(ToyModel.files(1), folder);
    PreparedModel old = prepare();
    ToyModel.write(ToyModel.files(2), folder);
    Files.setLastModifiedTime(folder.resolve("model.safetensors"), FileTime.fromMillis(0));

    assertThat(vector(prepare())).isNotEqualTo(vector(old));
    assertThat(store().has(MODEL, old.generation())).isTrue();
    assertThat(store().prepare(MODEL, old.generation()).folder()).isEqualTo(old.folder());
    assertThat(store().has(MODEL, "0".repeat(32))).isFalse();
    assertThatThrownBy(() -> store().prepare(MODEL, "0".repeat(32)))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void aPreparedFolderWorksWhereverItIsCopied() throws IOException {
    PreparedModel model = prepare();
    float[] expected = vector(model);
    Path copy = Files.move(model.folder(), temp.resolve("copy"));
    CacheFiles.deleteTree(temp.resolve("cache"));

    assertThat(vector(PreparedModel.open(copy))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"encoder.weights", "encoder.onnx", "tokenizer.json", "manifest.json"})
  void rebuildsAfterOneAlteredByte(String file) throws IOException {
    PreparedModel model = prepare();
    byte[] good = model.read(file);
    byte[] bad = good.clone();
    bad[bad.length - 1] ^= 1;
    Files.write(model.folder().resolve(file), bad);

    assertThatThrownBy(() -> PreparedModel.open(model.folder()))
        .isInstanceOf(DamageException.class);
    assertThat(prepare().read(file)).isEqualTo(good);
    assertThat(hub.weightDownloads).hasValue(1);
  }

  @Test
  void downloadsAgainWhatWasCutOffInTheCache() throws IOException {
    PreparedModel model = prepare();
    float[] expected = vector(model);
    Files.write(model.folder().resolve("encoder.weights"), new byte[1]);
    Files.write(model.folder().resolveSibling("published/model.safetensors"), new byte[1]);

    assertThat(vector(prepare())).isEqualTo(expected);
    assertThat(hub.weightDownloads).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({
    "ALTERED, wrong SHA-256",
    "TOO_LONG, wrong SHA-256",
    "CUT_OFF, cut off",
    "SERVER_ERROR, HTTP 503",
    "STALL, timed out"
  })
  void aFaultyDownloadIsAnOutageAndLeavesNothingBehind(Fault fault, String cause) {
    String generation = store().generation(MODEL);
    Duration patience = Duration.ofSeconds(fault == Fault.STALL ? 2 : 60);
    Hub client = new Hub(hub.endpoint(), null, patience);
    ModelStore store = new ModelStore(temp.resolve("cache"), null, client, DownloadListener.NONE);
    hub.fault = fault;

    assertThatThrownBy(() -> store.prepare(MODEL, generation))
        .isInstanceOf(OutageException.class)
        .hasMessageContaining(cause);
    assertThat(temp).isDirectoryRecursivelyContaining("glob:**/lock");
    assertThat(temp.resolve("cache/generations/" + generation + "/partial")).doesNotExist();
    hub.fault = Fault.NONE;
    assertThat(vector(prepare())).hasSize(ToyModel.WIDTH);
  }

  @Test
  void anUnreachableHubIsAnOutage() {
    hub.close();

    assertThatThrownBy(this::prepare)
        .isInstanceOf(OutageException.class)
        .hasMessageContaining(hub.endpoint());
  }

  @Test
  void anUnwritableCacheIsAnOutage() throws IOException {
    Files.createFile(temp.resolve("cache"));

    assertThatThrownBy(this::prepare).isInstanceOf(OutageException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "toys/other",
        "bert",
        "../bert",
        "toys/..",
        "/toys/bert",
        "a/b/c",
        "a/b?c",
        "a/b\n"
      })
  void refusesUnknownAndMalformedNames(String name) {
    assertThatThrownBy(() -> store().generation(name))
        .isInstanceOf(RefusedException.class)
        .hasMessageNotContaining("\n");
    assertThat(hub.requests).hasValue(name.equals("toys/other") ? 1 : 0);
  }

  @Test
  void refusesAnUnsupportedArchitectureBeforeAnyDownload() {
    hub.files.put("config.json", "{\"model_type\": \"llama\"}".getBytes(UTF_8));

    assertThatThrownBy(this::prepare)
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("llama");
    assertThat(hub.weightDownloads).hasValue(0);
  }

  @Test
  void refusesAModelOfTheWrongKind() {
    assertThatThrownBy(() -> Whisper.open(prepare())).isInstanceOf(RefusedException.class);
  }

  @Test
  void threadsShareOneDownload() {
    List<CompletableFuture<PreparedModel>> threads =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(this::prepare, work -> new Thread(work).start()))
            .limit(4)
            .toList();

    assertThat(threads.stream().map(thread -> thread.join().folder()).distinct()).hasSize(1);
    assertThat(hub.weightDownloads).hasValue(1);
  }

  @Test
  @Timeout(120)
  void takesOverFromAProcessThatIsKilledInTheMiddleOfADownload() throws Exception {
    hub.fault = Fault.STALL;
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            OtherProcess.class.getName());
    builder.environment().putAll(env);
    Process other = builder.start();
    CompletableFuture<PreparedModel> waiting;
    try {
      hub.stalled.await();
      hub.fault = Fault.NONE;
      waiting = CompletableFuture.supplyAsync(this::prepare);
    } finally {
      other.destroyForcibly().waitFor();
    }

    assertThat(vector(waiting.get())).hasSize(ToyModel.WIDTH);
    assertThat(hub.weightDownloads).hasValue(2);
  }

  static final class OtherProcess {
    public static void main(String[] args) {
      ModelStore store = ModelStore.fromEnvironment(System.getenv(), DownloadListener.NONE);
      store.prepare(MODEL, store.generation(MODEL));
    }
  }

  @Test
  void anAddedModelOutlivesItsFolderAndIsUsedOnlyOnceAdopted() throws IOException {
    Path folder = temp.resolve("trained");
    ToyModel.write(hub.files, folder);
    String generation = store().take("own/model", folder);
    assertThat(store().names()).doesNotContain("own/model");

    store().adopt("own/model", generation);
    CacheFiles.deleteTree(folder);
    CacheFiles.deleteTree(store().prepare("own/model", generation).folder());

    assertThat(store().names()).contains("own/model");
    assertThat(store().generation("own/model")).isEqualTo(generation);
    assertThat(vector(store().prepare("own/model", generation))).hasSize(ToyModel.WIDTH);
    assertThat(hub.requests).hasValue(0);
  }

  @Test
  void aNameMovesToTheHubsLatestOnlyWhenAsked() {
    String first = prepare().generation();
    hub.files.put(
        "config.json", (new String(hub.files.get("config.json"), UTF_8) + " ").getBytes(UTF_8));
    String latest = store().latest(MODEL);
    assertThat(store().generation(MODEL)).isEqualTo(first).isNotEqualTo(latest);

    store().adopt(MODEL, latest);
    assertThat(prepare().generation()).isEqualTo(latest);
    assertThat(store().has(MODEL, first)).isTrue();
  }
}
