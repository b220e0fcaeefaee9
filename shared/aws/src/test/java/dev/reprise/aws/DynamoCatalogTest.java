package dev.reprise.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Catalog;
import dev.reprise.core.testing.CatalogContract;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DynamoCatalogTest extends CatalogContract {
  @Override
  protected Catalog catalog() {
    return new DynamoCatalog(Emulator.clients(), Emulator.newTable());
  }

  @Test
  void aScanReadsOnInAShardThatHoldsMoreThanItsShare() {
    Catalog catalog = catalog();
    List<String> names =
        IntStream.range(100, 260)
            .mapToObj(number -> "d" + number)
            .filter(name -> name.hashCode() % CatalogItem.SHARDS == 0)
            .toList();
    catalog.commit(
        names.stream()
            .<Catalog.Write>map(
                name ->
                    new Catalog.Put(
                        new Catalog.Row(new Catalog.Key(name, "document"), "a", "{}"),
                        new Catalog.Listing(name, name, name, "w"),
                        null))
            .toList());

    assertThat(catalog.scan(Catalog.Order.NAME, null, 35))
        .extracting(Catalog.Listing::name)
        .isEqualTo(names.subList(0, 35));
  }
}
