"""Runs sources through one warm enrich function, and prices them at each memory size."""

import json
import os
import sys
import tempfile
from pathlib import Path

from emulator import prices
from emulator.cloud import Cloud
from emulator.measure import ENRICH
from emulator.stack import Invocation, Stack
from emulator.timetable import network_s

SIZES_MB = (1024, 1536, 1769, 2048, 3008)
ONE_CORE_MB = 1769
MB_PER_LAMBDA_MB = 2**20 / 1e6


def enrich(stack: Stack, source: Path) -> list[Invocation]:
    earlier = len(stack.invocations)
    stack.upload(source.name, source.read_bytes())
    stack.work_until(lambda: stack.published(f"{source.name}.json") is not None)
    assert json.loads(stack.published(f"{source.name}.json") or "{}")["health"] == "whole"
    return [each for each in stack.invocations[earlier:] if each.function == ENRICH]


def at_size(invocations: list[Invocation], peak_mb: float, size_mb: int) -> str:
    """A lane has one thread, so it gains from Lambda's share of a processor up to a whole one."""
    if peak_mb > size_mb * MB_PER_LAMBDA_MB:
        return "does not fit"
    slowing = max(1, ONE_CORE_MB / size_mb)
    seconds = [each.seconds * slowing + network_s(each.calls) for each in invocations]
    dollars = sum(
        prices.of_invocation(took, size_mb, each.calls)
        for took, each in zip(seconds, invocations, strict=True)
    )
    return f"{sum(seconds):.0f} s, {100 * dollars:.3f}¢"


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rows = [["Source", "Peak MiB so far", *map(str, SIZES_MB)], ["---"] * (2 + len(SIZES_MB))]
    with tempfile.TemporaryDirectory() as scratch:
        stack = Stack(Cloud(), "bench", Path(scratch))
        try:
            stack.reprise("setup").check_returncode()
            for source in map(Path, sys.argv[1:]):
                invocations = enrich(stack, source)
                peak_mb = stack.sandbox(ENRICH).peak_mb()
                cells = [at_size(invocations, peak_mb, size_mb) for size_mb in SIZES_MB]
                rows.append([source.stem, f"{peak_mb / MB_PER_LAMBDA_MB:.0f}", *cells])
        finally:
            stack.close()
    print("\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
