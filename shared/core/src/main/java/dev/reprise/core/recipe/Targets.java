package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Nearest;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Models;
import dev.reprise.core.port.Source;
import dev.reprise.core.state.Rows;
import java.util.Comparator;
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
      only.removeIf(name -> !own.contains(name) && !with.contains(name));
    }
    for (String name : request.names()) {
      only.add(name);
      if (!own.contains(name)) {
        with.add(builtIn(name, own));
      }
    }
    boolean all = request.only() == null || (before != null && before.only() == null);
    return new Selection(
        save(recipe),
        follows,
        List.copyOf(with),
        all ? null : List.copyOf(only),
        before == null ? null : before.forced(),
        request.audioTrack() == null && before != null
            ? before.audioTrack()
            : request.audioTrack());
  }

  /** The same for an upload, which asks by its metadata or else by its recipe's longest prefix. */
  public Selection selectForUpload(@Nullable Selection before, Source source) {
    Settings metadata = Settings.of(Json.tree(source.metadata()));
    Request asked = Request.of(metadata, "reprise-");
    if (metadata.has("reprise-with")
        || metadata.has("reprise-only")
        || asked.audioTrack() != null) {
      return select(before, asked);
    }
    Settings prefixes =
        (before == null || before.follows() ? libraryRecipe() : recipe(before.recipe()))
            .settings()
            .section("prefixes");
    return select(
        before,
        prefixes.keys().stream()
            .filter(source.name()::startsWith)
            .max(Comparator.comparingInt(String::length))
            .map(prefix -> Request.of(prefixes.section(prefix), ""))
            .orElse(Request.DEFAULT));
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
      check(request.recipe());
    }
    current(select(null, request));
  }

  /** Refuses a wrong recipe, and gives the target of all its outputs. It stores nothing. */
  public Target check(Recipe recipe) {
    Binder binder = new Binder(toolbox, toolbox.models(), recipe, List.of());
    Settings prefixes = recipe.settings().section("prefixes");
    for (String prefix : prefixes.keys()) {
      prefixes.section(prefix).allowOnly(Set.of("with", "only", "audio-track"));
      Request.of(prefixes.section(prefix), "").names().stream()
          .filter(name -> !binder.names().contains(name))
          .forEach(name -> builtIn(name, binder.names()));
    }
    return binder.bind(new Selection(recipe.id(), false, List.of(), null, null, null));
  }

  /** Gives every document that has no recipe of its own this one. */
  public void setLibraryRecipe(Recipe recipe) {
    check(recipe);
    Pointer pointer = new Pointer(save(recipe));
    rows.update(LIBRARY_RECIPE, Pointer.class, before -> pointer);
  }

  /** The target for a selection now: with the library's recipe, and the models' generations. */
  public Target current(Selection selection) {
    return preview(selection, null, Map.of());
  }

  /** The same, were the library given a recipe, and some models other generations. */
  public Target preview(
      Selection selection, @Nullable Recipe libraryRecipe, Map<String, String> generations) {
    Recipe recipe =
        selection.follows() && libraryRecipe != null
            ? libraryRecipe
            : recipe(
                (selection.follows() ? libraryRecipeId() : Optional.<String>empty())
                    .orElse(selection.recipe()));
    return bind(
        recipe,
        selection.withRecipe(recipe.id()),
        new Overridden(generations, toolbox.models(), false));
  }

  /** The target that a run set out with. */
  public Target of(Blueprint blueprint) {
    return bind(
        recipe(blueprint.selection().recipe()),
        blueprint.selection(),
        new Overridden(blueprint.generations(), toolbox.models(), true));
  }

  private record Overridden(Map<String, String> generations, Models others, boolean trustsPins)
      implements Models {
    @Override
    public String generation(String name) {
      return requireNonNullElseGet(generations.get(name), () -> others.generation(name));
    }

    @Override
    public boolean has(String name, String generation) {
      return trustsPins || others.has(name, generation);
    }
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
