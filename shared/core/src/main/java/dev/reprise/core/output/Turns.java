package dev.reprise.core.output;

/** The workers of one process take turns at its places, of which there is one for each core. */
public interface Turns {
  /** Whether so many tasks wait that every other place could take this number, and leave some. */
  boolean hasBacklog(int tasksForEach);

  /** Gives up this worker's place, does something that needs none, and then queues for another. */
  void stepAside(Runnable meanwhile);
}
