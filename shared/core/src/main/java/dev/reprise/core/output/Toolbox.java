package dev.reprise.core.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.port.Models;
import dev.reprise.core.recipe.Recipe;
import java.util.List;
import java.util.Map;

/**
 * The outputs that an installation can compute.
 *
 * @param defaultRecipe for documents that were given no other
 * @param builtIns outputs that can be added to any recipe by name
 */
public record Toolbox(
    List<Kind> kinds,
    List<Detector> detectors,
    Recipe defaultRecipe,
    Map<String, JsonNode> builtIns,
    Models models) {}
