package dev.reprise.media;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads the orientation of the formats in which FFmpeg 7.1 passes over it. */
final class OrientationTags {
  private static final int EXIF_ORIENTATION = 0x112;
  private static final int EXIF_ENTRY_BYTES = 12;
  private static final int HEADER_BYTES = 8;

  private record Box(String type, ByteBuffer body) {}

  private OrientationTags() {}

  /** Upright, if the file says nothing that can be read. */
  static Orientation of(String format, ByteBuffer file) {
    try {
      return switch (format) {
        case "tiff" -> exif(file.slice());
        case "png" -> png(file.slice());
        case "webp" -> webp(file.slice().order(ByteOrder.LITTLE_ENDIAN));
        case "heic", "avif" -> heif(file.slice());
        default -> Orientation.UPRIGHT;
      };
    } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
      return Orientation.UPRIGHT;
    }
  }

  private static Orientation exif(ByteBuffer tiff) {
    tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int directory = tiff.getInt(4);
    for (int i = 0; i < tiff.getChar(directory); i++) {
      int entry = directory + 2 + i * EXIF_ENTRY_BYTES;
      if (tiff.getChar(entry) == EXIF_ORIENTATION) {
        return Orientation.ofExif(tiff.getChar(entry + 8));
      }
    }
    return Orientation.UPRIGHT;
  }

  private static Orientation png(ByteBuffer file) {
    for (int at = HEADER_BYTES; at < file.limit(); ) {
      ByteBuffer body = file.slice(at + HEADER_BYTES, file.getInt(at));
      if (type(file, at + 4).equals("eXIf")) {
        return exif(body);
      }
      at += HEADER_BYTES + body.limit() + Integer.BYTES;
    }
    return Orientation.UPRIGHT;
  }

  private static Orientation webp(ByteBuffer file) {
    for (int at = HEADER_BYTES + 4; at < file.limit(); ) {
      ByteBuffer body = file.slice(at + HEADER_BYTES, file.getInt(at + 4));
      if (type(file, at).equals("EXIF")) {
        // Some writers keep the prefix that the block has in a JPEG.
        return exif(type(body, 0).equals("Exif") ? body.slice(6, body.limit() - 6) : body);
      }
      at += HEADER_BYTES + body.limit() + body.limit() % 2;
    }
    return Orientation.UPRIGHT;
  }

  /** The rotation and mirroring among the primary item's properties, in the order listed. */
  private static Orientation heif(ByteBuffer file) {
    ByteBuffer meta = child(file, "meta");
    meta.getInt();
    ByteBuffer pitm = child(meta, "pitm");
    int primary = itemId(pitm, pitm.getInt());
    List<Box> properties = boxes(child(child(meta, "iprp"), "ipco"));
    ByteBuffer links = child(child(meta, "iprp"), "ipma");
    int versionAndFlags = links.getInt();
    Orientation orientation = Orientation.UPRIGHT;
    for (int items = links.getInt(); items > 0; items--) {
      int item = itemId(links, versionAndFlags);
      for (int count = links.get() & 0xff; count > 0; count--) {
        int number = (versionAndFlags & 1) == 0 ? links.get() & 0x7f : links.getChar() & 0x7fff;
        if (item == primary && number > 0) {
          orientation = orientation.then(transform(properties.get(number - 1)));
        }
      }
    }
    return orientation;
  }

  private static int itemId(ByteBuffer box, int versionAndFlags) {
    return versionAndFlags >>> 24 == 0 ? box.getChar() : box.getInt();
  }

  private static Orientation transform(Box property) {
    return switch (property.type) {
      case "irot" ->
          Collections.nCopies(property.body.get(0) & 3, Orientation.ANTICLOCKWISE).stream()
              .reduce(Orientation.UPRIGHT, Orientation::then);
      case "imir" -> (property.body.get(0) & 1) == 0 ? Orientation.FLIPPED : Orientation.MIRRORED;
      default -> Orientation.UPRIGHT;
    };
  }

  private static ByteBuffer child(ByteBuffer parent, String type) {
    return boxes(parent).stream()
        .filter(box -> box.type.equals(type))
        .map(Box::body)
        .findFirst()
        .orElse(ByteBuffer.allocate(0));
  }

  /** Up to the first whose size is not a plain one, as that of the coded pictures may not be. */
  private static List<Box> boxes(ByteBuffer parent) {
    List<Box> boxes = new ArrayList<>();
    for (int at = parent.position(); at + HEADER_BYTES <= parent.limit(); ) {
      int size = parent.getInt(at);
      if (size < HEADER_BYTES || size > parent.limit() - at) {
        break;
      }
      boxes.add(
          new Box(type(parent, at + 4), parent.slice(at + HEADER_BYTES, size - HEADER_BYTES)));
      at += size;
    }
    return boxes;
  }

  private static String type(ByteBuffer bytes, int at) {
    return StandardCharsets.ISO_8859_1.decode(bytes.slice(at, 4)).toString();
  }
}
