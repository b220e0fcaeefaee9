package dev.reprise.cli;

import dev.reprise.aws.Clients;
import dev.reprise.aws.ModelShelf;
import dev.reprise.aws.StackSettings;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Models;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Target;
import dev.reprise.inference.ModelStore;
import dev.reprise.inference.runtime.PreparedModel;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A stack's models, as a command sees them. A name that the stack does not know yet stands for this
 * machine's generation, so a recipe can be checked before anything is uploaded.
 */
final class StackModels implements Models {
  private final ModelStore local;
  private final Terminal terminal;
  private final ModelShelf shelf;

  StackModels(Session session, Clients clients, StackSettings settings) {
    local = session.models();
    terminal = session.terminal();
    shelf = new ModelShelf(clients, settings.stateBucket(), PreparedModel.BUILDER_VERSION);
  }

  @Override
  public String generation(String name) {
    return shelf.alias(name).orElseGet(() -> local.generation(name));
  }

  @Override
  public boolean has(String name, String generation) {
    return shelf.has(name, generation) || local.has(name, generation);
  }

  PreparedModel prepare(Model model) {
    return local.prepare(model.name(), model.generation());
  }

  /** The alias moves last, so that no function looks for files that are not there. */
  void provide(Model model) {
    stock(model);
    shelf.moveAlias(model);
  }

  /** Gives the stack all that a target needs, and moves no alias that it has. */
  void supply(Target target) {
    target.outputs().stream().map(Output::model).filter(Objects::nonNull).forEach(this::stock);
    target
        .blueprint()
        .generations()
        .forEach(
            (name, generation) -> {
              if (shelf.alias(name).isEmpty()) {
                provide(new Model(name, generation));
              }
            });
  }

  /** A new Reprise may prepare the same generations into other files. */
  void restock(boolean evenIfThere) {
    shelf.aliases().forEach(evenIfThere ? this::upload : this::stock);
  }

  private void stock(Model model) {
    if (!shelf.has(model.name(), model.generation())) {
      upload(model);
    }
  }

  private void upload(Model model) {
    Path folder = prepare(model).folder();
    terminal.note("uploading " + model.name());
    shelf.upload(model.generation(), folder);
  }
}
