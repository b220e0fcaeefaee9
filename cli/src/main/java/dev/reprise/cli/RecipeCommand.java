package dev.reprise.cli;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Show or set the recipe of all documents that were given none of their own.")
final class RecipeCommand implements Callable<Integer> {
  private final Session session;

  RecipeCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    return show();
  }

  @Command(description = "Print the library's recipe.")
  int show() {
    session.terminal().out().print(session.library().engine().targets().libraryRecipe().yaml());
    return Main.OK;
  }

  @Command(description = "Set it, after an estimate. Only what the change touches is computed.")
  int set(@Parameters(paramLabel = "FILE") Path file, @Mixin Consent consent)
      throws InterruptedException {
    Recipe recipe = Recipe.read(file);
    Engine engine = session.library().engine();
    engine.targets().check(recipe);
    if (!consent.isGiven(session, engine.operator().estimate(recipe, Map.of()))) {
      return Main.OK;
    }
    session.library().supply(new Request(recipe, List.of(), null));
    engine.operator().setRecipe(recipe);
    return AuditCommand.run(session, false);
  }
}
