package dev.reprise.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item that has lost an attribute must not fail the query that returns it among others. */
class CatalogItemTest {
  private static final Catalog.Row ROW =
      new Catalog.Row(new Catalog.Key("id", "document"), "s", "body");
  private static final Catalog.Listing LISTING = new Catalog.Listing("id", "1", "name", "witness");

  private static CatalogItem without(String attribute) {
    Map<String, AttributeValue> item =
        new HashMap<>(CatalogItem.SCHEMA.itemToMap(CatalogItem.of(ROW, LISTING), true));
    assertThat(item.remove(attribute)).isNotNull();
    return CatalogItem.SCHEMA.mapToItem(item);
  }

  @Test
  void aRowThatLacksAPartHasABlankBody() {
    assertThat(List.of(without("stamp").row(), without("body").row()))
        .containsOnly(new Catalog.Row(ROW.key(), "", ""));
  }

  @Test
  void aListingThatLacksAPartHasABlankWitness() {
    assertThat(without("witness").listing()).isEqualTo(new Catalog.Listing("id", "1", "name", ""));
    assertThat(without("name").listing()).isEqualTo(new Catalog.Listing("id", "1", "id", ""));
    assertThat(without("position").listing()).isEqualTo(new Catalog.Listing("id", "", "name", ""));
    assertThat(without("document").listing()).isEqualTo(LISTING);
  }
}
