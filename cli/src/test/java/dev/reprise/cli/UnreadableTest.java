package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.State;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Witness;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands that go through the whole library, on a real catalog with one damaged document. */
class UnreadableTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Terminal terminal = new Terminal(out, err, false);

  private Map<String, String> environment() {
    return Map.of("HOME", folder.toString(), "REPRISE_HOME", folder.resolve("home").toString());
  }

  /** Both documents are left queued, as by a command that was stopped. The recipe has no model. */
  @BeforeEach
  void addTwoTexts() throws IOException {
    Recipe recipe = Recipe.parse("outputs: {stats: {kind: stats}}".getBytes(UTF_8), false);
    try (Session session = new Session(environment(), terminal)) {
      for (String name : List.of("damaged.txt", "sound.txt")) {
        Files.writeString(folder.resolve(name), "The words of " + name);
        session
            .library()
            .engine()
            .add(folder.resolve(name).toString(), new Request(recipe, List.of(), null));
      }
    }
  }

  private void damage(String assignment) throws SQLException {
    try (Connection catalog =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("home/catalog.db"));
        Statement statement = catalog.createStatement()) {
      assertThat(
              statement.executeUpdate(
                  "UPDATE entries SET " + assignment + " WHERE source_name LIKE '%/damaged.txt'"))
          .isEqualTo(1);
    }
  }

  private void assertNamedOnce() {
    assertThat(err.toString(UTF_8).lines())
        .singleElement()
        .asString()
        .contains("damaged.txt: ", "cannot be read");
  }

  @ParameterizedTest
  @CsvSource({
    "witness = '{', status",
    "witness = NULL, status",
    "position = NULL, status",
    "body = '{', status",
    "body = '{', status --json"
  })
  void statusNamesItAndListsTheOthers(String damage, String command) throws SQLException {
    damage(damage);

    assertThat(Main.run(command.split(" ", -1), environment(), terminal)).isEqualTo(Main.FAILED);
    assertThat(out.toString(UTF_8).lines()).singleElement().asString().contains("sound.txt");
    assertNamedOnce();
  }

  @Test
  void aServerNamesItOnceAndResumesAllThatItCan() throws SQLException, InterruptedException {
    damage("witness = '{'");

    try (Session session = new Session(environment(), terminal)) {
      Library library = session.library();
      library.startWorkers();
      library.resume();
      library.drain();
      assertThat(session.reader().listings())
          .map(listing -> Witness.of(listing).state())
          .containsExactly(State.COMPLETED, State.COMPLETED);

      damage("witness = '{'");
      library.resume();
      library.drain();
    }
    assertNamedOnce();
  }

  @Test
  void aBackfillNamesItAndAddsUpTheOthers() {
    World world = new World();
    String damaged = world.publish("damaged.txt", ToyMedia.recording(1, 1));
    String sound = world.publish("sound", ToyMedia.recording(2, 2));
    Catalog.Row row = world.catalog.rows(damaged).get(0);
    Catalog.Listing listing = Catalog.Listing.stored(damaged, "position", "damaged.txt", null);
    world.catalog.commit(List.of(new Catalog.Put(row, listing, row.stamp())));

    assertThat(BackfillCommand.held(world.engine.reader(), new Unreadable(terminal)))
        .isPositive()
        .isEqualTo(Duration.ofNanos(world.status(sound).durationNs()));
    assertNamedOnce();
  }
}
