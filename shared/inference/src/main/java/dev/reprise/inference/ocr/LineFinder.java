package dev.reprise.inference.ocr;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.vision.Preprocessing;
import dev.reprise.inference.vision.Resampler;
import dev.reprise.inference.vision.Resizing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The half of PP-OCR that finds lines of text. Threads may share one. */
public final class LineFinder implements AutoCloseable {
  private static final int SIZE_STEP = 32;

  /** A smaller picture is enlarged, as its letters are likely too small to be found. */
  private static final double LEAST_LONG_SIDE = 640;

  private static final float[] BLUE_FIRST_MEAN = {0.485f, 0.456f, 0.406f};
  private static final float[] BLUE_FIRST_DEVIATION = {0.229f, 0.224f, 0.225f};

  private final Session session;

  private LineFinder(Session session) {
    this.session = session;
  }

  public static LineFinder open(PreparedModel model) {
    model.requireArchitecture(PaddleFiles.FINDER.type());
    return new LineFinder(Session.open(model, PaddleFiles.GRAPH));
  }

  /** The lines in reading order: by rows from the top, and from the left in a row. */
  public List<Strip> find(Picture picture) {
    double scale = Math.max(1, LEAST_LONG_SIDE / Math.max(picture.width(), picture.height()));
    int width = inSteps(picture.width() * scale);
    int height = inSteps(picture.height() * scale);
    Picture resized = Resizing.stretching(width, height).prepare(picture);
    float[] odds =
        session.run(
            input -> {
              for (int i = 0; i < Resampler.CHANNELS; i++) {
                Preprocessing.writeChannel(
                    resized, 2 - i, BLUE_FIRST_MEAN[i], BLUE_FIRST_DEVIATION[i], input);
              }
            },
            1,
            Resampler.CHANNELS,
            height,
            width);
    return inReadingOrder(
        new Strips(
                odds, width, (double) picture.width() / width, (double) picture.height() / height)
            .find());
  }

  private static int inSteps(double size) {
    return SIZE_STEP * Math.max(1, (int) Math.round(size / SIZE_STEP));
  }

  private static List<Strip> inReadingOrder(List<Strip> strips) {
    List<List<Strip>> rows = new ArrayList<>();
    double rowEnd = -1;
    for (Strip strip : strips.stream().sorted(Comparator.comparingDouble(Strip::y)).toList()) {
      if (strip.y() > rowEnd) {
        rows.add(new ArrayList<>());
        rowEnd = strip.y() + strip.thickness() / 2;
      }
      rows.get(rows.size() - 1).add(strip);
    }
    return rows.stream()
        .flatMap(row -> row.stream().sorted(Comparator.comparingDouble(Strip::x)))
        .toList();
  }

  @Override
  public void close() {
    session.close();
  }
}
