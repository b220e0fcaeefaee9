package dev.reprise.aws;

import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.testing.ObjectStoreContract;

class S3StoreTest extends ObjectStoreContract {
  @Override
  protected ObjectStore store() {
    return new S3Store(Emulator.clients(), Emulator.newBucket(false));
  }
}
