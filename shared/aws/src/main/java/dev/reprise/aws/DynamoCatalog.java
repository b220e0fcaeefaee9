package dev.reprise.aws;

import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbTable;
import software.amazon.awssdk.enhanced.dynamodb.Expression;
import software.amazon.awssdk.enhanced.dynamodb.model.PageIterable;
import software.amazon.awssdk.enhanced.dynamodb.model.QueryConditional;
import software.amazon.awssdk.enhanced.dynamodb.model.ReadBatch;
import software.amazon.awssdk.enhanced.dynamodb.model.TransactDeleteItemEnhancedRequest;
import software.amazon.awssdk.enhanced.dynamodb.model.TransactPutItemEnhancedRequest;
import software.amazon.awssdk.enhanced.dynamodb.model.TransactWriteItemsEnhancedRequest;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;

/** The catalog, in one DynamoDB table. */
public final class DynamoCatalog implements Catalog {
  private static final String READ = "read the catalog";

  /** The most that BatchGetItem takes. */
  private static final int KEYS_PER_READ = 100;

  private static final Set<String> PASSING =
      Set.of("TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded");

  private final DynamoDbEnhancedClient client;
  private final DynamoDbTable<CatalogItem> table;

  public DynamoCatalog(Clients clients, String name) {
    client = DynamoDbEnhancedClient.builder().dynamoDbClient(clients.dynamo()).extensions().build();
    table = client.table(name, CatalogItem.SCHEMA);
  }

  @Override
  public Optional<Row> get(Key key) {
    return Calls.to(
        READ,
        () ->
            Optional.ofNullable(table.getItem(get -> get.key(itemKey(key)).consistentRead(true)))
                .map(CatalogItem::row));
  }

  @Override
  public List<Row> getAll(Set<Key> keys) {
    List<Key> all = List.copyOf(keys);
    List<Row> rows = new ArrayList<>();
    for (int from = 0; from < all.size(); from += KEYS_PER_READ) {
      ReadBatch.Builder<CatalogItem> batch =
          ReadBatch.builder(CatalogItem.class).mappedTableResource(table);
      for (Key key : all.subList(from, Math.min(all.size(), from + KEYS_PER_READ))) {
        batch.addGetItem(get -> get.key(itemKey(key)).consistentRead(true));
      }
      rows.addAll(Calls.to(READ, () -> read(batch.build())));
    }
    return rows;
  }

  /** The SDK asks again for the keys that DynamoDB leaves unprocessed. */
  private List<Row> read(ReadBatch batch) {
    return client.batchGetItem(get -> get.readBatches(batch)).resultsForTable(table).stream()
        .map(CatalogItem::row)
        .toList();
  }

  @Override
  public List<Row> rows(String partition) {
    QueryConditional all = QueryConditional.keyEqualTo(key -> key.partitionValue(partition));
    return Calls.to(
        READ,
        () ->
            table.query(query -> query.queryConditional(all).consistentRead(true)).items().stream()
                .map(CatalogItem::row)
                .toList());
  }

  @Override
  public boolean commit(List<Write> writes) {
    return Calls.to("write to the catalog", () -> Contention.retry(() -> tryCommit(writes)));
  }

  private Optional<Boolean> tryCommit(List<Write> writes) {
    try {
      // A transaction costs twice as much, so a lone put or delete goes without one.
      if (writes.size() == 1 && writes.get(0) instanceof Put put) {
        table.putItem(request -> request.item(item(put)).conditionExpression(condition(put)));
      } else if (writes.size() == 1 && writes.get(0) instanceof Delete delete) {
        table.deleteItem(
            request -> request.key(itemKey(delete.key())).conditionExpression(condition(delete)));
      } else {
        client.transactWriteItems(all -> writes.forEach(write -> add(write, all)));
      }
      return Optional.of(true);
    } catch (ConditionalCheckFailedException e) {
      return Optional.of(false);
    } catch (TransactionConflictException e) {
      return Optional.empty();
    } catch (TransactionCanceledException e) {
      List<String> codes = e.cancellationReasons().stream().map(CancellationReason::code).toList();
      if (codes.contains("ConditionalCheckFailed")) {
        return Optional.of(false);
      }
      if (codes.stream().filter(Objects::nonNull).noneMatch(PASSING::contains)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private void add(Write write, TransactWriteItemsEnhancedRequest.Builder all) {
    if (write instanceof Put put) {
      all.addPutItem(
          table,
          TransactPutItemEnhancedRequest.builder(CatalogItem.class)
              .item(item(put))
              .conditionExpression(condition(put))
              .build());
    } else if (write instanceof Delete) {
      all.addDeleteItem(
          table,
          TransactDeleteItemEnhancedRequest.builder()
              .key(itemKey(write.key()))
              .conditionExpression(condition(write))
              .build());
    } else {
      all.addConditionCheck(
          table, check -> check.key(itemKey(write.key())).conditionExpression(condition(write)));
    }
  }

  private static CatalogItem item(Put put) {
    return CatalogItem.of(put.row(), put.listing());
  }

  private static Expression condition(Write write) {
    Expression.Builder condition = Expression.builder().putExpressionName("#s", CatalogItem.STAMP);
    return write.expected() == null
        ? condition.expression("attribute_not_exists(#s)").build()
        : condition
            .expression("#s = :s")
            .putExpressionValue(":s", AttributeValue.fromS(write.expected()))
            .build();
  }

  private static software.amazon.awssdk.enhanced.dynamodb.Key itemKey(Key key) {
    return software.amazon.awssdk.enhanced.dynamodb.Key.builder()
        .partitionValue(key.partition())
        .sortValue(key.name())
        .build();
  }

  @Override
  public List<Listing> scan(Order order, @Nullable String after, int limit) {
    return Calls.to(READ, () -> merge(order, after, limit));
  }

  /** The next listing of a shard, and the rest of them. */
  private record Head(Listing listing, Iterator<CatalogItem> rest) {}

  /** Each shard is asked for little more than its share, so that few items are read in vain. */
  private List<Listing> merge(Order order, @Nullable String after, int limit) {
    int share = Math.min(limit, limit / CatalogItem.SHARDS + limit / 20 + 4);
    PriorityQueue<Head> heads =
        new PriorityQueue<>(
            Comparator.comparing(head -> order.of(head.listing()), Bucket.Page.KEY_ORDER));
    Consumer<Iterator<CatalogItem>> advance =
        shard -> {
          if (shard.hasNext()) {
            heads.add(new Head(shard.next().listing(), shard));
          }
        };
    for (int shard = 0; shard < CatalogItem.SHARDS && limit > 0; shard++) {
      advance.accept(shard(order, Integer.toString(shard), after, share));
    }
    List<Listing> listings = new ArrayList<>();
    while (listings.size() < limit && !heads.isEmpty()) {
      Head head = heads.remove();
      listings.add(head.listing());
      if (listings.size() < limit) {
        advance.accept(head.rest());
      }
    }
    return listings;
  }

  private Iterator<CatalogItem> shard(Order order, String shard, @Nullable String after, int page) {
    // DynamoDB refuses an empty key.
    QueryConditional range =
        after == null || after.isEmpty()
            ? QueryConditional.keyEqualTo(key -> key.partitionValue(shard))
            : QueryConditional.sortGreaterThan(key -> key.partitionValue(shard).sortValue(after));
    return PageIterable.create(
            table
                .index(CatalogItem.index(order))
                .query(query -> query.queryConditional(range).limit(page)))
        .items()
        .iterator();
  }
}
