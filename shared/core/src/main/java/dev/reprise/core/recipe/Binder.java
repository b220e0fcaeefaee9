package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Digests;
import dev.reprise.core.Nearest;
import dev.reprise.core.document.Thumbnails;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Producer;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.plan.Planner;
import dev.reprise.core.plan.WindowPolicy;
import dev.reprise.core.port.Models;
import dev.reprise.core.text.TextBreaks;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one recipe, and binds the selected outputs to their models and producers. */
final class Binder {
  private static final int MAX_OUTPUTS = 16;
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_-]{1,40}");
  private static final Set<String> COMMON_KEYS = Set.of("kind", "required");
  private static final Set<String> RESERVED = Set.of(TextKind.NAME, Thumbnails.NAME);

  private final Toolbox toolbox;
  private final BoundModels models;
  private final Settings root;
  private final Map<String, Settings> written = new LinkedHashMap<>();
  private final Set<String> added = new TreeSet<>();
  private final Map<String, Output> bound = new LinkedHashMap<>();

  private final Map<String, Long> forced = new HashMap<>();

  Binder(Toolbox toolbox, Models models, Recipe recipe, List<String> with) {
    this.toolbox = toolbox;
    this.models = new BoundModels(models);
    root = recipe.settings();
    root.allowOnly(Set.of("boundary", "windows", "outputs", "prefixes"));
    Settings outputs = root.section("outputs");
    long insights =
        outputs.keys().stream()
            .filter(name -> outputs.isMap(name) && isInsight(outputs.section(name)))
            .count();
    if (outputs.keys().isEmpty() || outputs.keys().size() - insights > MAX_OUTPUTS) {
      throw root.refusal(
          "outputs", "list from 1 to 16 outputs, as in \"speech: {kind: transcribe}\"");
    }
    if (insights > MAX_OUTPUTS) {
      throw root.refusal("outputs", "list at most 16 insights");
    }
    for (String name : outputs.keys()) {
      if (!NAME.matcher(name).matches() || RESERVED.contains(normal(name))) {
        throw outputs.refusal(
            name,
            "name it with up to 40 letters, digits, _ or -, and not \"text\" or \"thumbnails\"");
      }
      if (written.put(normal(name), outputs.section(name)) != null) {
        throw outputs.refusal(name, "given twice. Keep one");
      }
    }
    with.forEach(this::addBuiltIn);
  }

  private static boolean isInsight(Settings output) {
    return Insight.ofKind(normal(output.text("kind").orElse(""))).isPresent();
  }

  private void addBuiltIn(String name) {
    JsonNode builtIn = toolbox.builtIns().get(name);
    if (builtIn != null && written.putIfAbsent(name, Settings.of(builtIn)) == null) {
      added.add(name);
      Settings.of(builtIn).texts("from").forEach(this::addBuiltIn);
    }
  }

  Set<String> names() {
    return written.keySet();
  }

  Target bind(Selection selection) {
    forced.putAll(requireNonNullElse(selection.forced(), Map.of()));
    bound.put(TextKind.NAME, TextKind.output());
    // A chosen output that the recipe no longer has may be there under another name.
    List<String> only =
        selection.only() != null && names().containsAll(selection.only()) ? selection.only() : null;
    for (String name : names()) {
      if (only == null || only.contains(name)) {
        output(name, List.of());
      }
    }
    if (bound.values().stream().anyMatch(output -> output.kind().reads() == Medium.PICTURE)) {
      bound.put(Thumbnails.NAME, Thumbnails.output());
    }
    Settings boundary = boundary();
    Model boundaryModel = boundary == null ? null : models.of(boundary, kind(boundary));
    WindowSettings windows = new WindowSettings(root.section("windows"));
    WindowPolicy policy =
        windows.policy(boundary == null ? Long.MAX_VALUE : kind(boundary).longestNs());
    List<Output> outputs = List.copyOf(bound.values());
    List<Weighted> detectors =
        new ArrayList<>(windows.detectors(toolbox.detectors(), models::current));
    detectors.add(new Weighted(new TextBreaks(), null, 1));
    String fingerprint =
        Digests.id(
            outputs.stream().map(Output::id).toList(),
            Planner.VERSION,
            detectors.stream().map(Weighted::id).toList());
    Blueprint blueprint = new Blueprint(selection, models.generations(), fingerprint);
    return new Target(blueprint, outputs, policy, detectors, boundaryModel);
  }

  /** Binds an output after all that it reads. {@code readers} are those that wait for it. */
  private Output output(String name, List<String> readers) {
    Output known = bound.get(name);
    if (known != null) {
      return known;
    }
    Settings settings = requireNonNull(written.get(name));
    Kind kind = kind(settings);
    settings.allowOnly(keys(kind));
    List<String> chain = Stream.concat(readers.stream(), Stream.of(name)).toList();
    if (isInsight(settings)) {
      return make(
          name, kind, settings, models.of(settings, kind), insightInputs(settings, kind, chain));
    }
    Kind first = kind.firstPass();
    List<Output> inputs =
        first != null
            ? List.of(
                make(
                    name + "." + first.name(),
                    first,
                    settings,
                    models.of(settings, kind),
                    List.of()))
            : inputs(settings, kind, chain);
    Model model = models.of(settings, kind);
    return make(
        name,
        kind,
        settings,
        model == null && !inputs.isEmpty() ? inputs.get(0).model() : model,
        inputs);
  }

  private Output make(
      String name, Kind kind, Settings settings, @Nullable Model model, List<Output> inputs) {
    Producer producer = kind.producer(settings, model);
    if (model != null && model.isUnavailable()) {
      producer = new Unavailable(producer, model.name(), toolbox.models());
    }
    String id =
        Digests.id(
            kind.name(),
            kind.version(),
            producer.identity(),
            model == null ? null : model.generation(),
            inputs.stream().map(Output::id).toList());
    if (forced.containsKey(name)) {
      id = Digests.id(id, forced.get(name));
      producer = producer.afresh(id);
    }
    Output output =
        new Output(name, id, kind, model, settings.flag("required", true), inputs, producer);
    bound.put(name, output);
    return output;
  }

  private static Set<String> keys(Kind kind) {
    Set<String> keys = new HashSet<>(COMMON_KEYS);
    keys.addAll(kind.keys());
    if (kind.defaultModel() != null) {
      keys.addAll(Set.of("model", "generation"));
    }
    if (kind.reads() == Medium.OUTPUTS && kind.firstPass() == null) {
      keys.add("from");
    }
    return keys;
  }

  /** An insight reads one output of a kind: unless told, the first of each kind that it can. */
  private List<Output> insightInputs(Settings settings, Kind kind, List<String> readers) {
    List<String> names =
        settings.has("from")
            ? settings.texts("from")
            : written.entrySet().stream()
                .filter(other -> kind.inputKinds().contains(kind(other.getValue()).name()))
                .collect(
                    Collectors.toMap(
                        other -> kind(other.getValue()).name(),
                        Map.Entry::getKey,
                        (first, later) -> first,
                        TreeMap::new))
                .values()
                .stream()
                .toList();
    List<Output> inputs = named(names, settings, kind, readers);
    if (inputs.stream().map(input -> input.kind().name()).distinct().count() < inputs.size()) {
      throw settings.refusal("from", "an insight reads one output of each kind. Keep one");
    }
    if (kind.inputKinds().contains(TextKind.NAME)) {
      inputs.add(requireNonNull(bound.get(TextKind.NAME)));
    }
    return inputs;
  }

  private List<Output> named(
      List<String> names, Settings settings, Kind kind, List<String> readers) {
    List<Output> inputs = new ArrayList<>();
    for (String name : names.stream().map(Binder::normal).distinct().toList()) {
      if (name.equals(TextKind.NAME)) {
        continue;
      }
      if (!written.containsKey(name)) {
        throw settings.refusal("from", noSuchOutput(name));
      }
      if (readers.contains(name)) {
        String circle = String.join(" reads ", readers) + " reads " + name;
        throw settings.refusal(
            "from", "outputs read each other in a circle (" + circle + "). Break it");
      }
      Output input = output(name, readers);
      if (!kind.inputKinds().contains(input.kind().name())) {
        throw settings.refusal(
            "from",
            "\"%s\" is of kind %s. Name an output of kind %s"
                .formatted(
                    name,
                    input.kind().name(),
                    String.join(" or ", new TreeSet<>(kind.inputKinds()))));
      }
      inputs.add(input);
    }
    return inputs;
  }

  private List<Output> inputs(Settings settings, Kind kind, List<String> readers) {
    List<Output> inputs = named(settings.texts("from"), settings, kind, readers);
    // What is added by name and seen in pictures is read without being listed, so it can be found.
    for (String name : kind.reads() == Medium.OUTPUTS ? added : Set.<String>of()) {
      Kind other = kind(requireNonNull(written.get(name)));
      if (other.reads() == Medium.PICTURE
          && kind.inputKinds().contains(other.name())
          && inputs.stream().noneMatch(input -> input.name().equals(name))) {
        inputs.add(output(name, readers));
      }
    }
    if (kind.inputKinds().contains(TextKind.NAME)) {
      inputs.add(requireNonNull(bound.get(TextKind.NAME)));
    }
    if (kind.reads() == Medium.OUTPUTS && inputs.isEmpty()) {
      throw settings.refusal("from", "name the output that this one reads");
    }
    return inputs;
  }

  private Kind kind(Settings settings) {
    List<String> known = toolbox.kinds().stream().map(Kind::name).toList();
    String name = normal(settings.text("kind").orElse(""));
    if (!known.contains(name)) {
      String problem = name.isEmpty() ? "missing. " : "\"" + name + "\" is no kind of output. ";
      throw settings.refusal("kind", problem + Nearest.hint(name, known));
    }
    return toolbox
        .kinds()
        .get(known.indexOf(name))
        .variant(settings, (key, defaultName) -> models.named(settings, key, defaultName));
  }

  private @Nullable Settings boundary() {
    String name = root.text("boundary").map(Binder::normal).orElse(null);
    if (name != null && !written.containsKey(name)) {
      throw root.refusal("boundary", noSuchOutput(name));
    }
    return name == null ? null : written.get(name);
  }

  private String noSuchOutput(String name) {
    return "there is no output \"" + name + "\". " + Nearest.hint(name, names());
  }

  static String normal(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
