package dev.reprise.aws;

import dev.reprise.core.Json;
import dev.reprise.core.Stage;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Task;
import dev.reprise.core.port.WorkQueue;
import dev.reprise.core.search.IndexTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** The work queue: an SQS queue for each function, and one for work that can wait. */
public final class SqsQueue implements WorkQueue {
  private static final int BATCH = 10;
  private static final int LONGEST_DELAY_S = 900;

  private final Clients clients;
  private final StackSettings.Queues queues;
  private volatile int hops;

  public SqsQueue(Clients clients, StackSettings.Queues queues) {
    this.clients = clients;
    this.queues = queues;
  }

  /** What is sent from now on follows from a message that had made so many hops. */
  public void continueFrom(int hopsSoFar) {
    hops = hopsSoFar + 1;
  }

  @Override
  public void send(List<Task> tasks, Duration delay) {
    int delayS = (int) Math.min(LONGEST_DELAY_S, delay.plusMillis(999).toSeconds());
    tasks.stream()
        .collect(Collectors.groupingBy(this::route))
        .forEach(
            (url, routed) -> {
              for (int from = 0; from < routed.size(); from += BATCH) {
                send(url, routed.subList(from, Math.min(routed.size(), from + BATCH)), delayS);
              }
            });
  }

  private String route(Task task) {
    if (task.stage() == Stage.PUBLISH) {
      return queues.publish();
    }
    if (task.background()) {
      return queues.background();
    }
    return task.stage() == null ? queues.plan() : queues.enrich();
  }

  private void send(String url, List<Task> tasks, int delayS) {
    List<SendMessageBatchRequestEntry> entries = new ArrayList<>();
    for (Task task : tasks) {
      entries.add(
          SendMessageBatchRequestEntry.builder()
              .id(Integer.toString(entries.size()))
              .messageBody(Json.text(new Letter(Letter.VERSION, hops, task)))
              .delaySeconds(delayS)
              .build());
    }
    List<BatchResultErrorEntry> failed =
        Calls.to(
                "queue work",
                () -> clients.sqs().sendMessageBatch(batch -> batch.queueUrl(url).entries(entries)))
            .failed();
    if (!failed.isEmpty()) {
      throw new OutageException("cannot queue work: " + failed.get(0).code() + ". Try again");
    }
  }

  /**
   * All are in one group of a FIFO queue, so Lambda gives them to one invocation at a time. Equal
   * tasks are no duplicates: the document may have changed between them.
   */
  void send(IndexTask task) {
    Calls.to(
        "queue work for the search index",
        () ->
            clients
                .sqs()
                .sendMessage(
                    message ->
                        message
                            .queueUrl(queues.index())
                            .messageGroupId("index")
                            .messageDeduplicationId(UUID.randomUUID().toString())
                            .messageBody(Json.text(new IndexLetter(IndexLetter.VERSION, task)))));
  }

  /** Has a message that was received come back after a time, unless it is deleted first. */
  public void bringBack(String queueArn, String receipt, Duration after) {
    String name = "/" + queueArn.substring(queueArn.lastIndexOf(':') + 1);
    Stream.of(queues.plan(), queues.enrich(), queues.publish(), queues.background(), queues.index())
        .filter(url -> url.endsWith(name))
        .forEach(
            url ->
                Calls.to(
                    "put off a message",
                    () ->
                        clients
                            .sqs()
                            .changeMessageVisibility(
                                change ->
                                    change
                                        .queueUrl(url)
                                        .receiptHandle(receipt)
                                        .visibilityTimeout((int) after.toSeconds()))));
  }
}
