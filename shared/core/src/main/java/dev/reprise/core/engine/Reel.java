package dev.reprise.core.engine;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Picture;
import dev.reprise.core.port.MediaReader;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The frames that a page's pieces want. They are decoded once, in order of time, whichever output
 * asks first, and each is dropped when the last piece that wants it is done.
 */
final class Reel {
  private record Key(long timeNs, int longestSide) {}

  private static final Comparator<Key> IN_ORDER =
      Comparator.comparingLong(Key::timeNs).thenComparingInt(Key::longestSide);

  private final Supplier<MediaReader.Decoder> decoder;
  private final Map<Key, Integer> wishes = new HashMap<>();
  private final TreeSet<Key> undecoded = new TreeSet<>(IN_ORDER);

  /** Each gives its picture, or throws why there is none. */
  private final Map<Key, Supplier<Picture>> decoded = new HashMap<>();

  Reel(Supplier<MediaReader.Decoder> decoder) {
    this.decoder = decoder;
  }

  void expect(Frames frames) {
    for (Key key : keys(frames)) {
      wishes.merge(key, 1, Integer::sum);
      undecoded.add(key);
    }
  }

  void release(Frames frames) {
    for (Key key : keys(frames)) {
      if (wishes.merge(key, -1, Integer::sum) == 0) {
        wishes.remove(key);
        undecoded.remove(key);
        decoded.remove(key);
      }
    }
  }

  List<Picture> pictures(Frames frames) {
    return keys(frames).stream().map(this::picture).toList();
  }

  private Picture picture(Key key) {
    if (!wishes.containsKey(key)) {
      throw new IllegalStateException("a producer asked for a frame that it had not announced");
    }
    while (!decoded.containsKey(key)) {
      Key next = undecoded.first();
      decoded.put(next, decode(next));
      undecoded.remove(next);
    }
    return decoded.get(key).get();
  }

  private Supplier<Picture> decode(Key key) {
    try {
      Picture picture = decoder.get().picture(key.timeNs(), key.longestSide());
      return () -> picture;
    } catch (BadInputException e) {
      return () -> {
        throw e;
      };
    }
  }

  private static List<Key> keys(Frames frames) {
    return frames.timesNs().stream().map(time -> new Key(time, frames.longestSide())).toList();
  }
}
