package dev.reprise.core.port;

import dev.reprise.core.Stage;
import java.util.Map;

/** Hears of work as it is committed, for progress and metrics. */
public interface Observer {
  Observer NONE = (document, stage, computed) -> {};

  /** A lane has moved on; {@code computed} counts its new accepted receipts by output name. */
  void committed(String document, Stage stage, Map<String, Integer> computed);
}
