package dev.reprise.core.testing;

import dev.reprise.core.port.Catalog;

class MemoryCatalogTest extends CatalogContract {
  @Override
  protected Catalog catalog() {
    return new MemoryCatalog();
  }
}
