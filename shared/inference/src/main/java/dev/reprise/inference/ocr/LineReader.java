package dev.reprise.inference.ocr;

import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Scores;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.vision.Box;
import dev.reprise.inference.vision.Found;
import dev.reprise.inference.vision.Preprocessing;
import dev.reprise.inference.vision.Resampler;
import dev.reprise.inference.vision.Resizing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** The half of PP-OCR that reads a line. Threads may share one. */
public final class LineReader implements AutoCloseable {
  private static final int HEIGHT = 48;
  private static final int LEAST_WIDTH = 16;
  private static final int MOST_WIDTH = 3200;
  private static final int BLANK = 0;

  private final Session session;
  private final List<String> symbols;

  private LineReader(Session session, List<String> symbols) {
    this.session = session;
    this.symbols = symbols;
  }

  public static LineReader open(PreparedModel model) {
    model.requireArchitecture(PaddleFiles.READER.type());
    List<String> symbols = new ArrayList<>(List.of(""));
    symbols.addAll(List.of(Json.read(model.read(PaddleFiles.CHARACTERS), String[].class)));
    symbols.add(" ");
    return new LineReader(Session.open(model, PaddleFiles.GRAPH), symbols);
  }

  /** Lines go one at a time: padding to a companion's width would change what is read. */
  public Found read(Picture picture, Strip strip) {
    int natural = (int) Math.ceil(HEIGHT * strip.length() / strip.thickness());
    int width = Math.max(LEAST_WIDTH, Math.min(MOST_WIDTH, natural));
    Picture line = Resizing.stretching(width, HEIGHT).prepare(strip.cutFrom(picture));
    float[] odds =
        session.run(
            input -> {
              for (int channel = Resampler.CHANNELS - 1; channel >= 0; channel--) {
                Preprocessing.writeChannel(line, channel, 0.5f, 0.5f, input);
              }
            },
            1,
            Resampler.CHANNELS,
            HEIGHT,
            width);
    if (odds.length % symbols.size() != 0) {
      throw new BadInputException(
          "the model's character_dict does not fit its graph. Replace both files");
    }
    return decode(odds, strip.box(picture));
  }

  /** The likeliest symbol at each step, without repeats and blanks. */
  private Found decode(float[] odds, Box box) {
    StringBuilder text = new StringBuilder();
    DoubleStream.Builder scores = DoubleStream.builder();
    int previous = BLANK;
    for (int step = 0; step < odds.length; step += symbols.size()) {
      int best = Scores.best(odds, step, symbols.size());
      if (best != BLANK && best != previous) {
        text.append(symbols.get(best));
        scores.add(odds[step + best]);
      }
      previous = best;
    }
    return new Found(text.toString().strip(), scores.build().average().orElse(0), box);
  }

  @Override
  public void close() {
    session.close();
  }
}
