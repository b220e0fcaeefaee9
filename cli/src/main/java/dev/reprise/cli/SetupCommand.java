package dev.reprise.cli;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description =
        "Finish a stack's deployment: upload its models, and turn on its bucket's events. `deploy` ends with this.")
final class SetupCommand implements Callable<Integer> {
  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "The recipe of a stack that has no documents yet.")
  @Nullable Path recipe;

  @Option(names = "--force", description = "Upload the models that it has, too.")
  boolean force;

  private final Session session;

  SetupCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (session.isLocal() || !(session.library() instanceof StackLibrary stack)) {
      throw new RefusedException("the local library needs no setting up. Give --stack NAME");
    }
    if (recipe != null) {
      setFirstRecipe(stack, Recipe.read(recipe));
    }
    stack.setUp(force);
    session.terminal().line("Ready. Upload files to " + stack.uploadsGoTo());
    return Main.OK;
  }

  private void setFirstRecipe(Library stack, Recipe first) {
    Engine engine = stack.engine();
    if (!first.id().equals(engine.targets().libraryRecipe().id())
        && session.reader().listings().findAny().isPresent()) {
      throw new RefusedException(
          "the stack has documents, which another recipe may compute again. Use `reprise recipe set`");
    }
    stack.supply(new Request(first, List.of(), null));
    engine.operator().setRecipe(first);
  }
}
