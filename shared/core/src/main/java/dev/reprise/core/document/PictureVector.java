package dev.reprise.core.document;

/**
 * The value of an {@code embed} output that reads pictures. Documents list it under a kind of its
 * own, so that nothing takes it for a {@link Passage}.
 *
 * @param vector as in a passage
 * @param searchable whether its model can embed a text in the same space
 */
public record PictureVector(String vector, boolean searchable) {
  public static final String KIND = "embed_picture";

  public static PictureVector of(float[] vector, boolean searchable) {
    return new PictureVector(Vectors.encode(vector), searchable);
  }

  public float[] floats() {
    return Vectors.decode(vector);
  }
}
