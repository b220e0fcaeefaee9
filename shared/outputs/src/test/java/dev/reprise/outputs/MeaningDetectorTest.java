package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Picture;
import dev.reprise.core.plan.Boundary;
import dev.reprise.inference.DownloadListener;
import dev.reprise.inference.ModelStore;
import dev.reprise.inference.vision.PictureModel;
import dev.reprise.media.FfmpegReader;
import dev.reprise.media.Film;
import org.junit.jupiter.api.Test;

class MeaningDetectorTest {
  @Test
  void findsWhereOneSubjectGivesWayToAnotherAndNotWhereItMoves() {
    Picture board = Film.picture(96, 64, (x, y) -> (x / 8 + y / 8) % 2 * 0xffffff);
    byte[] video =
        new Film("mpeg4", 400, frame -> frame < 300 ? Film.scene(1, frame / 10) : board)
            .bytes("mp4", "b=1000000");
    ModelStore store = ModelStore.fromEnvironment(System.getenv(), DownloadListener.NONE);
    Model model =
        new Model(EmbedPictures.DEFAULT_MODEL, store.generation(EmbedPictures.DEFAULT_MODEL));
    Runners<PictureModel> encoders =
        new Runners<>(
            each -> PictureModel.encoder(store.prepare(each.name(), each.generation())),
            PictureModel::close);

    try (DecodedMedia media = new DecodedMedia(new FfmpegReader(), video)) {
      assertThat(
              new MeaningDetector(encoders, model).detect(new Span(0, media.durationNs()), media))
          .map(Boundary::at)
          .containsExactly(300 * Film.FRAME_NS);
    }
  }
}
