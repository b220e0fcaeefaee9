package dev.reprise.core.recipe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Digests;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.text.SavedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** The user's named outputs and window policy, as written. {@link Target} gives them meaning. */
public final class Recipe {
  private static final int MAX_BYTES = 64 * 1024;

  private final JsonNode tree;
  private final String id;
  private final Map<String, Integer> lines;

  private Recipe(JsonNode tree, Map<String, Integer> lines) {
    this.tree = tree;
    id = Digests.id(tree);
    this.lines = lines;
  }

  public static Recipe of(JsonNode tree) {
    return new Recipe(tree, Map.of());
  }

  public static Recipe read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      boolean json = file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
      return parse(in.readNBytes(MAX_BYTES + 1), json);
    } catch (IOException e) {
      throw new RefusedException(
          "cannot read the recipe %s: %s. Check its path".formatted(file, Reasons.of(e)), e);
    }
  }

  /** Reads YAML or, as that allows no tabs, JSON. */
  public static Recipe parse(byte[] bytes, boolean json) {
    if (bytes.length > MAX_BYTES) {
      throw new RefusedException(
          "the recipe is larger than 64 KiB. Check that it is the right file");
    }
    try {
      return RecipeSyntax.parse(SavedText.plain(SavedText.typed(bytes)), json, Recipe::new);
    } catch (CharacterCodingException e) {
      throw new RefusedException("the recipe is not UTF-8 text. Save it as UTF-8", e);
    } catch (IOException e) {
      throw new RefusedException(RecipeSyntax.explain(e), e);
    }
  }

  public JsonNode tree() {
    return tree;
  }

  public String id() {
    return id;
  }

  public String yaml() {
    return RecipeSyntax.yaml(tree);
  }

  Settings settings() {
    return new Settings(tree, "", lines);
  }
}
