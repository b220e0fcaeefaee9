package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.inference.remote.BedrockEndpoint;
import dev.reprise.inference.remote.Endpoint;
import dev.reprise.inference.remote.OpenAiEndpoint;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The clients of outside models, each made once and shared by all lanes. */
public final class Endpoints {
  private record Client(OutsideModel model, Duration timeout) {}

  private final Map<String, String> environment;
  private final Map<Client, Endpoint> clients = new ConcurrentHashMap<>();

  public Endpoints(Map<String, String> environment) {
    this.environment = environment;
  }

  public Endpoint of(OutsideModel model, Duration timeout) {
    return clients.computeIfAbsent(new Client(model, timeout), unused -> connect(model, timeout));
  }

  private Endpoint connect(OutsideModel model, Duration timeout) {
    String region = model.bedrockRegion();
    if (region != null) {
      return new BedrockEndpoint(region, model.endpoint(), model.name(), timeout);
    }
    String key = environment.getOrDefault(OpenAiEndpoint.KEY_VARIABLE, "").strip();
    return new OpenAiEndpoint(
        requireNonNull(model.endpoint()), model.name(), key.isEmpty() ? null : key, timeout);
  }
}
