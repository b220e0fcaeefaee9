package dev.reprise.core.testing;

import dev.reprise.core.port.ObjectStore;

class MemoryStoreTest extends ObjectStoreContract {
  @Override
  protected ObjectStore store() {
    return new MemoryStore();
  }
}
