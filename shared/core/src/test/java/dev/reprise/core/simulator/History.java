package dev.reprise.core.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** One seeded history: users, workers and faults at random; then calm, in which all must settle. */
final class History {
  private static final List<String> NAMES = List.of("a", "b/1", "b/2");
  private static final List<String> MODELS = List.of("toy/ear", "toy/mind", "toy/other-ear");
  private static final List<Recipe> RECIPES =
      Stream.of(
              ToyKinds.RECIPE,
              ToyKinds.RECIPE.replace("toy/ear}", "toy/ear, shout: true}"),
              ToyKinds.RECIPE + "windows: {max: 20s}\nprefixes: {b/: {with: second}}",
              "outputs: {speech: {kind: transcribe}}\nwindows: {max: 60s}")
          .map(ToyKinds::recipe)
          .toList();

  private final SplittableRandom random;
  private final Stack stack;
  private final List<byte[]> contents = new ArrayList<>();
  private final boolean damages;
  private final int names;
  private long pausedSinceMs;

  /** What a history did, to show that it did something and that a seed does the same again. */
  record Summary(long trace, long faults, long publications) {}

  private History(long seed) {
    random = new SplittableRandom(seed);
    stack = new Stack(random, this::meanwhile);
    damages = random.nextInt(3) == 0;
    names = 1 + random.nextInt(NAMES.size());
    for (int i = 0; i < 2; i++) {
      byte[] content = ToyMedia.recording(1 + random.nextInt(4), random.nextLong());
      switch (random.nextInt(24)) {
        case 0, 1, 2 -> content[1 + random.nextInt(content.length - 1)] = Referee.UNHEARABLE;
        case 3 -> content[1 + random.nextInt(content.length - 1)] = Referee.LETHAL;
        case 4 -> content[0] = 1;
        default -> {}
      }
      contents.add(content);
    }
  }

  static Summary run(long seed) {
    try {
      return new History(seed).run();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
    }
  }

  private Summary run() {
    while (!stack.act("deploy", engine -> engine.operator().wakeAudit())) {
      stack.nowMs++;
    }
    upload(name());
    for (int steps = 10 + random.nextInt(40); steps > 0; steps--) {
      pausedSinceMs = stack.nowMs;
      step();
    }
    stack.weather.calmDown();
    new Ending(stack, NAMES, damages).check();
    return new Summary(stack.weather.trace, stack.weather.faults, stack.referee.publications);
  }

  /** While a worker is paused, perhaps for longer than its lease, the world goes on. */
  private void meanwhile() {
    if (random.nextBoolean() && stack.nowMs - pausedSinceMs < Stack.GRACE.toMillis() / 2) {
      stack.nowMs += 3 * Stack.LEASE.toMillis();
    }
    for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
      step();
    }
  }

  private void step() {
    int roll = random.nextInt(100);
    if (roll < 60 && stack.deliver()) {
      return;
    }
    if (roll < 10) {
      pass();
    } else if (roll < 20 || roll >= 94) {
      stack.audit(1 + random.nextInt(3), damages && random.nextBoolean());
    } else {
      user(name());
    }
  }

  private void pass() {
    stack.weather.landWrites();
    if (stack.weather.depth() == 0) {
      stack.nowMs += random.nextBoolean() ? Stack.GRACE.toMillis() : 3 * Stack.LEASE.toMillis();
    }
  }

  private void user(String name) {
    String id = Document.idOf(name);
    switch (random.nextInt(24)) {
      case 0, 1, 2, 3, 4 -> upload(name);
      case 5, 6 -> {
        stack.bucket.putDeleteMarker(name);
        stack.event(name);
      }
      case 7, 8, 9 -> {
        stack.bucket.deleteVersion(name, random.nextInt(4) / 3);
        stack.event(name);
      }
      case 10 -> command("discard", engine -> engine.operator().discard(id));
      case 11 -> command("purge", engine -> engine.operator().purge(id));
      case 12 -> command("pin", engine -> engine.operator().pin(id));
      case 13 -> command("unpin", engine -> engine.operator().unpin(id));
      case 14 -> command("retry", engine -> engine.operator().retry(id));
      case 15 ->
          command(
              "add",
              engine ->
                  engine.add(
                      name, new Request(random.nextBoolean() ? recipe() : null, List.of(), null)));
      case 16 -> {
        stack.needsAudit = true;
        command("recipe", engine -> engine.operator().setRecipe(recipe()));
      }
      case 17, 18 -> {
        stack.needsAudit = true;
        String model = MODELS.get(random.nextInt(MODELS.size()));
        stack.kinds.generations.put(model, model.substring(4) + (1 + random.nextInt(2)));
      }
      case 19, 20 -> stack.act("reader", engine -> read(engine, id));
      default -> damage();
    }
  }

  private void upload(String name) {
    Map<String, String> metadata =
        random.nextInt(8) == 0 ? Map.of("reprise-only", "speech") : Map.of();
    stack.bucket.put(name, contents.get(random.nextInt(contents.size())), stack.nowMs, metadata);
    stack.event(name);
  }

  private void command(String name, Consumer<Engine> command) {
    try {
      boolean ended = stack.act(name, command);
      stack.needsAudit |= !ended;
    } catch (BadInputException refused) {
      // Such as a retry of what has not failed.
    }
  }

  private void read(Engine engine, String id) {
    Document document = engine.reader().document(id).orElse(null);
    try {
      if (document != null) {
        engine.reader().open(document).ifPresent(stack.referee::checkWhole);
      }
    } catch (DamageException e) {
      // Erasure gives readers no grace: the user has asked for it, or the document was long hidden.
      Referee.check(
          stack.referee.erased.contains(id)
              || stack.referee.damaged.stream().anyMatch(Reasons.of(e)::startsWith),
          "P3, P9: a reader lost its document");
    }
  }

  /** Deletes a body, or changes it so that only its digest can tell. */
  private void damage() {
    if (!damages || stack.store.objects.isEmpty()) {
      return;
    }
    String key =
        List.copyOf(stack.store.objects.keySet()).get(random.nextInt(stack.store.objects.size()));
    stack.referee.damaged.add(key);
    stack.needsAudit = true;
    byte[] bytes = stack.store.objects.remove(key);
    if (random.nextBoolean()) {
      ByteArrayOutputStream forged = new ByteArrayOutputStream();
      try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes));
          OutputStream out = new GZIPOutputStream(forged)) {
        out.write(
            (new String(in.readAllBytes(), UTF_8).replace("\"text\":\"", "\"text\":\"forged") + " ")
                .getBytes(UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      stack.store.objects.put(key, forged.toByteArray());
    }
  }

  private String name() {
    return NAMES.get(random.nextInt(names));
  }

  private Recipe recipe() {
    return RECIPES.get(random.nextInt(RECIPES.size()));
  }
}
