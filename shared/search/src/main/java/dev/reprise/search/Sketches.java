package dev.reprise.search;

import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;

/**
 * One segment's sketches in one space, in memory.
 *
 * @param entries the entry that each row of {@code bits} stands for
 */
@SuppressWarnings("ArrayRecordComponent")
record Sketches(int[] entries, long[] bits) {
  static Sketches read(LeafReader segment, Space space) throws IOException {
    BinaryDocValues stored = DocValues.getBinary(segment, space.sketchField());
    int[] entries = new int[(int) stored.cost()];
    long[] bits = new long[0];
    for (int row = 0, at = 0; row < entries.length; row++) {
      entries[row] = stored.nextDoc();
      BytesRef sketch = stored.binaryValue();
      if (row == 0) {
        bits = new long[entries.length * (sketch.length / Long.BYTES)];
      }
      for (int i = 0; i < sketch.length; i += Long.BYTES) {
        bits[at++] = (long) BitUtil.VH_LE_LONG.get(sketch.bytes, sketch.offset + i);
      }
    }
    return new Sketches(entries, bits);
  }
}
