package dev.reprise.aws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static software.amazon.awssdk.enhanced.dynamodb.mapper.StaticAttributeTags.primaryPartitionKey;
import static software.amazon.awssdk.enhanced.dynamodb.mapper.StaticAttributeTags.primarySortKey;
import static software.amazon.awssdk.enhanced.dynamodb.mapper.StaticAttributeTags.secondaryPartitionKey;
import static software.amazon.awssdk.enhanced.dynamodb.mapper.StaticAttributeTags.secondarySortKey;

import dev.reprise.core.port.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.TableSchema;
import software.amazon.awssdk.enhanced.dynamodb.mapper.StaticAttributeTag;
import software.amazon.awssdk.enhanced.dynamodb.mapper.StaticTableSchema;

/** A row as DynamoDB holds it. Only a row with a listing has a shard, and so is in the indexes. */
final class CatalogItem {
  /** One partition of an index takes 1,000 writes a second. */
  static final int SHARDS = 4;

  static final String STAMP = "stamp";

  private static final String PARTITION = "pk";
  private static final String ROW = "sk";
  private static final String BODY = "body";
  private static final String SHARD = "shard";
  private static final String DOCUMENT = "document";
  private static final String POSITION = "position";
  private static final String NAME = "name";
  private static final String WITNESS = "witness";

  /** A static schema needs no reflection at a cold start. */
  static final TableSchema<CatalogItem> SCHEMA = schema();

  private final Map<String, String> attributes = new HashMap<>();

  private static TableSchema<CatalogItem> schema() {
    String byPosition = index(Catalog.Order.POSITION);
    String byName = index(Catalog.Order.NAME);
    StaticTableSchema.Builder<CatalogItem> schema =
        StaticTableSchema.builder(CatalogItem.class).newItemSupplier(CatalogItem::new);
    add(schema, PARTITION, primaryPartitionKey());
    add(schema, ROW, primarySortKey());
    add(schema, SHARD, secondaryPartitionKey(List.of(byPosition, byName)));
    add(schema, POSITION, secondarySortKey(byPosition));
    add(schema, NAME, secondarySortKey(byName));
    List.of(STAMP, BODY, DOCUMENT, WITNESS).forEach(name -> add(schema, name));
    return schema.build();
  }

  private static void add(
      StaticTableSchema.Builder<CatalogItem> schema, String name, StaticAttributeTag... tags) {
    schema.addAttribute(
        String.class,
        attribute ->
            attribute
                .name(name)
                .getter(item -> item.attributes.get(name))
                .setter((item, value) -> item.attributes.put(name, value))
                .tags(tags));
  }

  static String index(Catalog.Order order) {
    return switch (order) {
      case POSITION -> "by-position";
      case NAME -> "by-name";
    };
  }

  static CatalogItem of(Catalog.Row row, Catalog.@Nullable Listing listing) {
    CatalogItem item = new CatalogItem();
    item.attributes.putAll(
        Map.of(
            PARTITION, row.key().partition(),
            ROW, row.key().name(),
            STAMP, row.stamp(),
            BODY, row.body()));
    if (listing != null) {
      item.attributes.putAll(
          Map.of(
              SHARD, Integer.toString(Math.floorMod(listing.document().hashCode(), SHARDS)),
              DOCUMENT, listing.document(),
              POSITION, listing.position(),
              NAME, listing.name(),
              WITNESS, listing.witness()));
    }
    return item;
  }

  /** A row that lacks its stamp or body is given a blank body, which cannot be read. */
  Catalog.Row row() {
    Catalog.Key key = new Catalog.Key(get(PARTITION), get(ROW));
    return attributes.get(STAMP) == null || attributes.get(BODY) == null
        ? new Catalog.Row(key, "", "")
        : new Catalog.Row(key, get(STAMP), get(BODY));
  }

  /** A document's partition is its id. */
  Catalog.Listing listing() {
    return Catalog.Listing.stored(
        requireNonNullElse(attributes.get(DOCUMENT), get(PARTITION)),
        attributes.get(POSITION),
        attributes.get(NAME),
        attributes.get(WITNESS));
  }

  private String get(String name) {
    return requireNonNull(attributes.get(name), name);
  }
}
