package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.plan.Boundary;
import java.util.List;
import java.util.TreeSet;

/** Finds where shots begin. It needs no model. */
final class CutDetector implements Detector {
  /** A fade that is found this near to another cut is the same change of shot. */
  private static final long SAME_NS = 700_000_000;

  @Override
  public String name() {
    return CUT;
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Medium reads() {
    return Medium.PICTURE;
  }

  @Override
  public List<Boundary> detect(Span slice, Media media) {
    List<Glimpse> frames = Glimpse.of(Glimpse.around(slice, media));
    TreeSet<Long> cuts = new TreeSet<>(HardCuts.in(frames));
    Fades fades = new Fades(frames);
    for (List<Long> gradual : List.of(fades.throughBlanks(), fades.dissolves())) {
      cuts.addAll(
          gradual.stream()
              .filter(at -> cuts.subSet(at - SAME_NS, at + SAME_NS).isEmpty())
              .toList());
    }
    return cuts.subSet(Math.max(1, slice.start()), slice.end()).stream()
        .map(at -> new Boundary(at, 1))
        .toList();
  }
}
