package dev.reprise.outputs;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Picture;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.search.Embedder;
import dev.reprise.inference.vision.PictureModel;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiFunction;

/** Embeds queries with the runners that the outputs use. */
record QueryEmbedder(
    BiFunction<Model, String, float[]> textVectors,
    Runners<PictureModel> pictureEncoders,
    MediaReader media)
    implements Embedder {

  @Override
  public float[] ofText(Model model, String text) {
    return textVectors.apply(model, text);
  }

  @Override
  public float[] ofPicture(Model model, byte[] file) {
    Picture picture = decode(new InMemory(ByteBuffer.wrap(file)));
    return pictureEncoders.use(model, encoder -> encoder.run(List.of(picture)).get(0));
  }

  private Picture decode(SourceBytes file) {
    Timeline timeline = media.join(List.of(media.scan(file, null, null, file.size())));
    if (timeline.type() != Timeline.Type.PICTURE) {
      throw new BadInputException("that is no still picture. Search with a JPEG or a PNG");
    }
    try (MediaReader.Decoder decoder = media.open(file, timeline)) {
      return decoder.picture(0, Sampling.STILL_SIDE);
    }
  }

  private record InMemory(ByteBuffer bytes) implements SourceBytes {
    @Override
    public long size() {
      return bytes.capacity();
    }

    @Override
    public int read(long position, ByteBuffer into) {
      int from = (int) Math.min(position, size());
      int count = Math.min(into.remaining(), bytes.capacity() - from);
      into.put(bytes.slice(from, count));
      return count;
    }

    @Override
    public void close() {}
  }
}
