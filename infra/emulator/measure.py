"""Runs a recording through an emulated stack, on one core, and estimates its time and cost."""

import json
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median

from emulator import prices
from emulator.cloud import Cloud
from emulator.sandbox import client_jars
from emulator.stack import Invocation, Stack, sample_event
from emulator.timetable import NEW_SANDBOX_S, Lane, network_s, whole_s

CONCURRENCIES = (10, 50)
ENRICH = "EnrichFunction"
AUDITS_A_MONTH = 30 * 24 * 4
RECIPE = """
boundary: speech
outputs: {speech: {kind: transcribe, model: MODEL}, meaning: {kind: embed, from: speech}}
"""


def is_enrich_lane(invocation: Invocation) -> bool:
    return invocation.body.get("task", {}).get("stage") == "enrich"


def run(stack: Stack, recording: Path) -> float:
    """Makes the second enrich lane from the queue a cold start. Gives the peak memory in MB."""
    stack.upload("recording", recording.read_bytes())
    peaks = []
    while stack.deliver_one():
        if not peaks and is_enrich_lane(stack.invocations[-1]):
            peaks.append(stack.sandboxes[ENRICH].peak_mb())
            stack.kill(ENRICH)
    assert json.loads(stack.published("recording.json") or "{}")["health"] == "whole"
    return max(*peaks, *(sandbox.peak_mb() for sandbox in stack.sandboxes.values()))


def first_commit_s(invocation: Invocation) -> float:
    return invocation.commits[0][1]


def on_aws_s(invocation: Invocation) -> float:
    return invocation.seconds + network_s(invocation.calls) + NEW_SANDBOX_S * invocation.cold


def lanes(invocation: Invocation) -> list[Lane]:
    """An invocation may go through several stages. Each ends at its last commit."""
    ends = dict(invocation.commits)
    ends[next(reversed(ends), invocation.function)] = invocation.seconds
    begins = [0.0, *ends.values()]
    stretch = on_aws_s(invocation) / (invocation.seconds or 1)
    return [
        Lane(stage, (end - begin) * stretch)
        for (stage, end), begin in zip(ends.items(), begins, strict=False)
    ]


def figures(stack: Stack, concurrency: int, peak_mb: float) -> dict[str, str]:
    queued = [invocation for invocation in stack.invocations if is_enrich_lane(invocation)]
    (cold,) = [invocation for invocation in queued if invocation.cold]
    warm = [invocation for invocation in queued if not invocation.cold]
    cold_start_s = first_commit_s(cold) - median(map(first_commit_s, warm))
    cold_on_aws_s = cold_start_s + NEW_SANDBOX_S + network_s(cold.calls)
    cold_on_aws_s -= median(network_s(invocation.calls) for invocation in warm)

    # The first enrich lane loaded the model, and one more was made cold. Both count as warm ones.
    every = [lane for each in stack.invocations if each is not cold for lane in lanes(each)]
    every.remove(next(lane for lane in every if lane.stage == "enrich"))
    every += [Lane("enrich", median(lanes(invocation)[0].seconds for invocation in warm))] * 2
    enrich_lanes = sum(lane.stage == "enrich" for lane in every)

    def cost(invocation: Invocation, seconds: float) -> float:
        memory_mb = stack.template.function(invocation.function)["MemorySize"]
        return prices.of_invocation(seconds, memory_mb, invocation.calls)

    dollars = sum(cost(invocation, on_aws_s(invocation)) for invocation in stack.invocations)
    dollars += min(concurrency, enrich_lanes) * cost(cold, cold_on_aws_s)
    return {
        "Enrich lanes": str(enrich_lanes),
        "Measured: cold start, up to the first window": f"{cold_start_s:.1f} s",
        "Measured: peak memory": f"{peak_mb:.0f} MB",
        "Measured: all invocations": f"{sum(each.seconds for each in stack.invocations):.0f} s",
        "Measured: requests": str(sum(len(each.calls) for each in stack.invocations)),
        "Estimate: cold start on AWS": f"{cold_on_aws_s:.1f} s",
        "Estimate: upload to published": f"{whole_s(every, concurrency, cold_on_aws_s):.0f} s",
        "Estimate: cost": f"${dollars:.4f}",
    }


def idle_audits(stack: Stack) -> dict[str, str]:
    """At a quarter of an hour apart, each may well be a cold start."""
    sandbox, earlier = stack.sandbox("AuditFunction"), len(stack.cloud.calls)
    assert sandbox.invoke(sample_event("schedule.json"))
    calls = stack.cloud.calls[earlier:]
    seconds = sandbox.processor_s() + network_s(calls)
    memory_mb = stack.template.function("AuditFunction")["MemorySize"]
    dollars = AUDITS_A_MONTH * prices.of_invocation(seconds, memory_mb, calls)
    return {"Estimate: a month of idle audits": f"${dollars:.2f}"}


def measure(recording: Path, model: str, concurrency: int, core: int) -> dict[str, str]:
    os.sched_setaffinity(0, {core})
    with tempfile.TemporaryDirectory() as scratch:
        recipe = Path(scratch, "recipe.yaml")
        recipe.write_text(RECIPE.replace("MODEL", model))
        stack = Stack(Cloud(), "bench", Path(scratch), Concurrency=concurrency)
        try:
            stack.reprise("setup", "--recipe", recipe).check_returncode()
            return figures(stack, concurrency, run(stack, recording)) | idle_audits(stack)
        finally:
            stack.close()


def main() -> None:
    recording, model = Path(sys.argv[1]), sys.argv[2]
    cores = sorted(os.sched_getaffinity(0))
    client_jars()
    with ProcessPoolExecutor(min(len(cores), len(CONCURRENCIES))) as pool:
        runs = [
            pool.submit(measure, recording, model, concurrency, core)
            for concurrency, core in zip(CONCURRENCIES, cycle(cores))
        ]
    columns = [each.result() for each in runs]
    print("| Concurrency |", " | ".join(map(str, CONCURRENCIES)), "|")
    print("| --- " * (1 + len(columns)) + "|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
