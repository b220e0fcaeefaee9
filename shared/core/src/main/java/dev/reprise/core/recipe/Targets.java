package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Nearest;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Models;
import dev.reprise.core.state.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns requests into selections, and selections into targets. Decodes and loads nothing. */
public final class Targets {
  private static final Catalog.Key LIBRARY_RECIPE = new Catalog.Key("library", "recipe");

  private final Rows rows;
  private final Toolbox toolbox;
  private final Map<String, Recipe> recipes = new ConcurrentHashMap<>();

  private record Stored(JsonNode recipe) {}

  private record Pointer(String recipe) {}

  public Targets(Rows rows, Toolbox toolbox) {
    this.rows = rows;
    this.toolbox = toolbox;
  }

  /**
   * What a document remembers after a request.
   *
   * @throws RefusedException if the request names an output that there is not
   */
  public Selection select(@Nullable Selection before, Request request) {
    boolean follows = request.recipe() == null && (before == null || before.follows());
    Recipe recipe =
        follows
            ? libraryRecipe()
            : request.recipe() != null ? request.recipe() : recipe(requireNonNull(before).recipe());
    Set<String> own = new Binder(toolbox, toolbox.models(), recipe, List.of()).names();
    Set<String> with = new TreeSet<>();
    Set<String> only = new TreeSet<>();
    if (before != null) {
      with.addAll(before.with());
      only.addAll(requireNonNullElse(before.only(), List.of()));
    }
    List<String> named = new ArrayList<>(request.with());
    named.addAll(requireNonNullElse(request.only(), List.of()));
    for (String name : named.stream().map(Binder::normal).toList()) {
      only.add(name);
      if (!own.contains(name)) {
        with.add(builtIn(name, own));
      }
    }
    boolean all = request.only() == null || (before != null && before.only() == null);
    return new Selection(save(recipe), follows, List.copyOf(with), all ? null : List.copyOf(only));
  }

  private String builtIn(String name, Set<String> own) {
    if (!toolbox.builtIns().containsKey(name)) {
      Set<String> known = new HashSet<>(own);
      known.addAll(toolbox.builtIns().keySet());
      throw new RefusedException(
          "there is no output \"" + name + "\". " + Nearest.hint(name, known));
    }
    return name;
  }

  /** Refuses a wrong request before any source is touched. */
  public void check(Request request) {
    if (request.recipe() != null) {
      bind(request.recipe(), new Selection("", false, List.of(), null), toolbox.models());
    }
    current(select(null, request));
  }

  /** The target for a selection now: with the library's recipe, and the models' generations. */
  public Target current(Selection selection) {
    Selection now =
        selection.follows()
            ? libraryRecipeId().map(selection::withRecipe).orElse(selection)
            : selection;
    return bind(recipe(now.recipe()), now, toolbox.models());
  }

  /** The target that a run set out with. */
  public Target of(Blueprint blueprint) {
    Models asThen =
        new Models() {
          @Override
          public String generation(String name) {
            String then = blueprint.generations().get(name);
            return then != null ? then : toolbox.models().generation(name);
          }

          @Override
          public boolean has(String name, String generation) {
            return true;
          }
        };
    return bind(recipe(blueprint.selection().recipe()), blueprint.selection(), asThen);
  }

  /** The recipe of documents that have none of their own. */
  public Recipe libraryRecipe() {
    return libraryRecipeId().map(this::recipe).orElse(toolbox.defaultRecipe());
  }

  private Target bind(Recipe recipe, Selection selection, Models models) {
    return new Binder(toolbox, models, recipe, selection.with()).bind(selection);
  }

  private Optional<String> libraryRecipeId() {
    return rows.get(LIBRARY_RECIPE, Pointer.class).map(pointer -> pointer.value().recipe());
  }

  private String save(Recipe recipe) {
    String id = recipe.id();
    if (!recipes.containsKey(id)) {
      rows.update(key(id), Stored.class, stored -> stored.orElse(new Stored(recipe.tree())));
      recipes.put(id, recipe);
    }
    return id;
  }

  private Recipe recipe(String id) {
    Recipe recipe = recipes.get(id);
    if (recipe == null) {
      recipe = Recipe.of(rows.get(key(id), Stored.class).orElseThrow().value().recipe());
      recipes.put(id, recipe);
    }
    return recipe;
  }

  private static Catalog.Key key(String id) {
    return new Catalog.Key("recipe-" + id, "recipe");
  }
}
