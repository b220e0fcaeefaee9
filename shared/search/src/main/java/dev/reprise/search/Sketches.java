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
 * @param entries the entry that each row stands for
 * @param columns each has 64 dimensions of every row, which makes a scan a few plain loops
 */
@SuppressWarnings("ArrayRecordComponent")
record Sketches(int[] entries, long[][] columns) {
  static Sketches read(LeafReader segment, Space space) throws IOException {
    BinaryDocValues stored = DocValues.getBinary(segment, space.sketchField());
    int[] entries = new int[(int) stored.cost()];
    long[][] columns = new long[0][];
    for (int row = 0; row < entries.length; row++) {
      entries[row] = stored.nextDoc();
      BytesRef sketch = stored.binaryValue();
      if (row == 0) {
        columns = new long[sketch.length / Long.BYTES][entries.length];
      }
      for (int i = 0; i < columns.length; i++) {
        columns[i][row] =
            (long) BitUtil.VH_LE_LONG.get(sketch.bytes, sketch.offset + i * Long.BYTES);
      }
    }
    return new Sketches(entries, columns);
  }
}
