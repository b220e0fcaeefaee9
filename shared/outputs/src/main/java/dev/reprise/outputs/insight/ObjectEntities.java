package dev.reprise.outputs.insight;

import dev.reprise.core.Span;
import dev.reprise.core.document.Seen;
import dev.reprise.core.insight.Absent;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code object_entities} insight: each sort of object that is seen, linked across shots. */
final class ObjectEntities {
  static final Kind KIND =
      WholeInsight.of(
          Insight.OBJECT_ENTITIES,
          ObjectEntities::tell,
          Seen.Detections.KIND,
          Seen.Description.KIND);

  private static final int MOST = 200;

  /** {@code bestScore} is null for one that was only described. */
  record Thing(
      String name,
      int mostAtOnce,
      @Nullable Double bestScore,
      long seenNs,
      List<Place> appearances) {}

  /** The longest seen come first. */
  record Value(List<Thing> objects) {}

  private record Sighting(String name, Span shot, int atOnce, @Nullable Double score) {}

  private ObjectEntities() {}

  private static Object tell(Piece whole) {
    List<Sighting> sightings = new ArrayList<>();
    for (var shot : WholeInsight.read(whole, Seen.Detections.KIND, Seen.Detections.class)) {
      Map<List<Object>, Integer> inFrame = new HashMap<>();
      for (Seen.Detection found : shot.getValue().objects()) {
        int atOnce = inFrame.merge(List.of(found.label(), found.frameNs()), 1, Integer::sum);
        sightings.add(new Sighting(found.label(), shot.getKey(), atOnce, found.score()));
      }
    }
    for (var shot : WholeInsight.read(whole, Seen.Description.KIND, Seen.Description.class)) {
      shot.getValue()
          .objects()
          .forEach(name -> sightings.add(new Sighting(name, shot.getKey(), 1, null)));
    }
    List<Thing> things =
        sightings.stream()
            .collect(Collectors.groupingBy(ObjectEntities::key, TreeMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(same -> thing(same.getKey(), same.getValue()))
            .sorted(Comparator.comparingLong(thing -> -thing.seenNs()))
            .limit(MOST)
            .toList();
    return things.isEmpty() ? new Absent("no object was seen in this document") : new Value(things);
  }

  private static String key(Sighting sighting) {
    return sighting.name().toLowerCase(Locale.ROOT).replaceFirst("^(an?|the) ", "");
  }

  private static Thing thing(String name, List<Sighting> same) {
    List<Place> appearances =
        Timelines.joined(
            same.stream().map(one -> Place.of(one.shot(), /* inText= */ false)).toList(), 0);
    return new Thing(
        name,
        same.stream().mapToInt(Sighting::atOnce).max().orElseThrow(),
        same.stream()
            .map(Sighting::score)
            .filter(Objects::nonNull)
            .max(Double::compare)
            .orElse(null),
        appearances.stream().mapToLong(place -> place.span().length()).sum(),
        appearances);
  }
}
