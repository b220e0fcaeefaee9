package dev.reprise.outputs;

import dev.reprise.core.Times;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.remote.OpenAiEndpoint;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The model that an output's own settings name at an endpoint. All of this together is its
 * generation.
 *
 * @param endpoint null for Bedrock's own address in the region
 * @param bedrockRegion null for an OpenAI-compatible endpoint
 */
public record OutsideModel(
    @Nullable URI endpoint, @Nullable String bedrockRegion, String name, String revision) {
  /** Empty if the settings name no endpoint. */
  public static Optional<OutsideModel> of(Settings settings) {
    String endpoint = settings.text("endpoint").orElse(null);
    if (endpoint == null) {
      return Optional.empty();
    }
    boolean bedrock = endpoint.equalsIgnoreCase("bedrock");
    String region = settings.text("region").orElse(null);
    if (region == null ? bedrock : !region.matches("[a-z]+(-[a-z]+)+-\\d+")) {
      throw settings.refusal("region", "name Bedrock's region, such as us-east-1");
    }
    String name =
        settings
            .text("model")
            .filter(text -> !text.isEmpty())
            .orElseThrow(() -> settings.refusal("model", "name the model at the endpoint"));
    return Optional.of(
        new OutsideModel(
            bedrock ? null : address(settings, endpoint),
            region,
            name,
            settings.text("revision").orElse("1")));
  }

  private static URI address(Settings settings, String text) {
    RefusedException unusable =
        settings.refusal("endpoint", "give bedrock, or an address like http://localhost:8080/v1");
    URI address;
    try {
      address = new URI(text.replaceFirst("/+$", ""));
    } catch (URISyntaxException e) {
      throw unusable;
    }
    if (address.getHost() == null || !String.valueOf(address.getScheme()).matches("https?")) {
      throw unusable;
    }
    if (address.getUserInfo() != null || address.getQuery() != null) {
      throw settings.refusal(
          "endpoint",
          "recipes are stored, so give no password or query. Put the key in "
              + OpenAiEndpoint.KEY_VARIABLE);
    }
    return address;
  }

  /** How long to wait for a reply, which is no part of the generation. */
  public static Duration timeout(Settings settings) {
    long ns = settings.timeNs("timeout", 120 * Times.SECOND_NS);
    if (ns < 100 * Times.MILLISECOND_NS || ns > 600 * Times.SECOND_NS) {
      throw settings.refusal("timeout", "expected a time from 0.1s to 10m");
    }
    return Duration.ofNanos(ns);
  }
}
