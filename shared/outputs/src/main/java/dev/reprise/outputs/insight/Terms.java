package dev.reprise.outputs.insight;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words of a text that tell what it is about. */
final class Terms {
  /** Chinese has no spaces, and most of its words are two characters. */
  private static final Pattern TERM =
      Pattern.compile("\\p{IsHan}{2}|[\\p{L}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}]]{3,30}+(?!['’]t)");

  /** In other languages, such words count for little only by being frequent. */
  private static final Set<String> EMPTY =
      Set.of(
          """
          about above actually after again against all almost along already also although always \
          among and another any anyone anything are around away back because been before being \
          below between both but came can cannot come could did does doing done down during each \
          either else enough even ever every few for from get gets getting going gonna got had has \
          have having hello her here hers herself him himself his hmm how however indeed into its \
          itself just kind know let like little lot made make many may maybe mean might miss more \
          most mrs much must myself never next nor not nothing now off okay once one only other \
          others our ours out over own perhaps put quite rather really right said same say says see \
          seem shall she should since some something sort still such take than thank that the their \
          them themselves then there therefore these they thing things think this those though \
          through thus too two under until upon used very want was way well went were what when \
          where whether which while who whom whose why will with within without would yeah yes yet \
          you your yours"""
              .split(" ", -1));

  private Terms() {}

  static List<String> of(String text) {
    return TERM.matcher(Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(term -> !EMPTY.contains(term))
        .distinct()
        .toList();
  }
}
