package dev.reprise.outputs.insight;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Speech;
import dev.reprise.core.insight.Absent;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Mentions;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import dev.reprise.core.text.TextKind;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The {@code entities} insight: who and what is named or described, linked across the document. It
 * takes the names of a {@code names} output, and without one it goes by capital letters.
 */
final class Entities {
  static final Kind KIND =
      WholeInsight.of(
          Insight.ENTITIES,
          Entities::tell,
          Insight.NAMES.kind(),
          Speech.KIND,
          TextKind.NAME,
          Seen.Description.KIND);

  static final String PERSON = "person";
  static final String DESCRIBED = "described_person";
  private static final double SURE = 0.6;
  private static final int MOST = 200;

  /** {@code aliases} are the other ways in which it is named. */
  record Entity(String name, String type, List<String> aliases, List<Place> mentions) {}

  /** The most often mentioned come first. */
  record Value(List<Entity> entities) {}

  private Entities() {}

  private static Object tell(Piece whole) {
    var named = WholeInsight.read(whole, Insight.NAMES.kind(), Mentions.class);
    List<Mentions.Mention> mentions =
        new ArrayList<>(
            named.isEmpty()
                ? Capitals.names(Wording.of(whole))
                : named.stream()
                    .flatMap(window -> window.getValue().mentions().stream())
                    .filter(mention -> mention.score() >= SURE)
                    .toList());
    for (var shot : WholeInsight.read(whole, Seen.Description.KIND, Seen.Description.class)) {
      Place place = Place.of(shot.getKey(), /* inText= */ false);
      shot.getValue()
          .people()
          .forEach(one -> mentions.add(new Mentions.Mention(place, one, DESCRIBED, 1)));
    }
    return mentions.isEmpty()
        ? new Absent("nobody and nothing is named or described in this document")
        : new Value(linked(mentions));
  }

  static List<Entity> linked(List<Mentions.Mention> mentions) {
    Map<String, List<Mentions.Mention>> byKey = new TreeMap<>();
    mentions.forEach(one -> byKey.computeIfAbsent(key(one), unused -> new ArrayList<>()).add(one));
    Map<String, Set<String>> fullNames = new HashMap<>();
    byKey.forEach(
        (key, same) -> {
          if (key.contains(" ") && mayBePerson(same)) {
            for (String part :
                List.of(
                    key.substring(0, key.indexOf(' ')), key.substring(key.lastIndexOf(' ') + 1))) {
              fullNames.computeIfAbsent(part, unused -> new HashSet<>()).add(key);
            }
          }
        });
    // A first name or a surname alone means the one person who has it, and nobody if two do.
    fullNames.forEach(
        (part, owners) -> {
          List<Mentions.Mention> alone = byKey.get(part);
          if (alone != null && owners.size() == 1 && mayBePerson(alone)) {
            requireNonNull(byKey.get(owners.iterator().next())).addAll(alone);
            byKey.remove(part);
          }
        });
    return byKey.values().stream()
        .sorted(Comparator.comparingInt(same -> -same.size()))
        .limit(MOST)
        .map(Entities::entity)
        .toList();
  }

  private static boolean mayBePerson(List<Mentions.Mention> same) {
    return Set.of(PERSON, Capitals.TYPE).contains(commonType(same));
  }

  /** Descriptions are alike if they have the same terms, in whatever order. */
  private static String key(Mentions.Mention mention) {
    return mention.type().equals(DESCRIBED)
        ? "\n" + new TreeSet<>(Terms.of(mention.name()))
        : Normalizer.normalize(mention.name(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  private static Entity entity(List<Mentions.Mention> same) {
    String name = same.get(0).name();
    return new Entity(
        name,
        commonType(same),
        same.stream()
            .map(Mentions.Mention::name)
            .filter(other -> !other.equals(name))
            .distinct()
            .toList(),
        same.stream()
            .map(Mentions.Mention::place)
            .sorted(Comparator.comparingLong(place -> place.span().start()))
            .toList());
  }

  private static String commonType(List<Mentions.Mention> same) {
    Map<String, Integer> counts = new TreeMap<>();
    same.forEach(mention -> counts.merge(mention.type(), 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
