"""From invocations that were timed one after another, to the time that they take side by side."""

import heapq
from collections import defaultdict
from dataclasses import dataclass

from emulator.cloud import Call

# Assumed, since no emulator shows them.
REQUEST_S = 0.015
BYTES_PER_S = 625e6 / 8
NEW_SANDBOX_S = 1.0
EVENT_S = 1.0
QUEUE_S = 0.1
# Lambda begins to work a queue with five invocations, and adds up to 300 a minute.
FIRST_WORKERS = 5
WORKERS_PER_S = 5


def network_s(calls: list[Call]) -> float:
    return sum(REQUEST_S + (each.sent_bytes + each.received_bytes) / BYTES_PER_S for each in calls)


@dataclass(frozen=True)
class Lane:
    stage: str
    seconds: float


def stage_s(lanes: list[float], workers: int, cold_s: float, warm_workers: int) -> float:
    free_at = sorted(
        0.0
        if number < warm_workers
        else cold_s + max(0, number + 1 - FIRST_WORKERS) / WORKERS_PER_S
        for number in range(min(workers, len(lanes)))
    )
    for seconds in lanes:
        heapq.heapreplace(free_at, free_at[0] + seconds)
    return QUEUE_S + max(free_at)


def whole_s(lanes: list[Lane], workers: int, cold_s: float) -> float:
    """Each stage waits for the one before.

    One worker's cold start is in the measured time of each stage's lanes, but for enrich, whose
    lanes were taken warm: there, every worker has a model to load.
    """
    stages = defaultdict(list)
    for lane in lanes:
        stages[lane.stage].append(lane.seconds)
    return EVENT_S + sum(
        stage_s(seconds, workers, cold_s, 0 if stage == "enrich" else 1)
        for stage, seconds in stages.items()
    )
