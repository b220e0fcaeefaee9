package dev.reprise.cli;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.DownloadListener;
import dev.reprise.inference.ModelStore;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.vision.ObjectDetector;
import dev.reprise.inference.vision.PictureModel;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** For {@code scripts/bench}: the milliseconds that a model takes for a picture, on all cores. */
public final class PictureBench {
  private static final int DETR_SIDE = 800;
  private static final int BATCH = 4;

  private PictureBench() {}

  public static void main(String[] args) throws IOException {
    ModelStore store = ModelStore.fromEnvironment(System.getenv(), DownloadListener.NONE);
    PreparedModel model = store.prepare(args[0], store.generation(args[0]));
    BufferedImage image = ImageIO.read(new File(args[1]));
    int frames = Integer.parseInt(args[2]);
    ByteBuffer rgb = ByteBuffer.allocate(3 * image.getWidth() * image.getHeight());
    for (int pixel :
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth())) {
      rgb.put((byte) (pixel >> 16)).put((byte) (pixel >> 8)).put((byte) pixel);
    }
    // A picture remembers its preprocessing, so each is a new one.
    Supplier<List<Picture>> batch =
        () ->
            Stream.generate(() -> new Picture(image.getWidth(), image.getHeight(), rgb.array()))
                .limit(BATCH)
                .toList();
    Consumer<List<Picture>> runner = runner(model);
    long bestNs = Long.MAX_VALUE;
    for (int round = 0; round < 3; round++) {
      long startNs = System.nanoTime();
      IntStream.range(0, frames / BATCH).parallel().forEach(unused -> runner.accept(batch.get()));
      bestNs = Math.min(bestNs, System.nanoTime() - startNs);
    }
    System.out.println(bestNs / 1e6 / frames);
  }

  private static Consumer<List<Picture>> runner(PreparedModel model) {
    if (model.architecture().equals("detr")) {
      ObjectDetector detector = ObjectDetector.open(model);
      return pictures -> pictures.forEach(picture -> detector.detect(picture, DETR_SIDE, 0.7));
    }
    return PictureModel.open(model, model.architecture())::run;
  }
}
