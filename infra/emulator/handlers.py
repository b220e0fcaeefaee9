"""Prints the processor seconds that each function takes over a recording, as JSON."""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from emulator.cloud import Cloud
from emulator.measure import RECIPE
from emulator.stack import Stack


def request_s(stack: Stack, target: str) -> float:
    before_s = stack.sandbox("ApiFunction").processor_s()
    assert stack.api("GET", f"/v1/{target}")[0] == 200
    return stack.sandbox("ApiFunction").processor_s() - before_s


def measure(stack: Stack, recording: Path, requests: dict[str, str]) -> dict[str, float]:
    stack.upload("recording", recording.read_bytes())
    stack.work_until(lambda: stack.published("recording.json") is not None)
    seconds: Counter[str] = Counter()
    for invocation in stack.invocations:
        seconds[invocation.function.removesuffix("Function").lower()] += invocation.seconds
    document = json.loads(stack.published("recording.json") or "")["id"]
    seconds["api, a cold search"] = request_s(stack, requests["search"])
    for name, target in requests.items():
        times = [request_s(stack, target.format(id=document)) for _ in range(5)]
        seconds[f"api, {name}"] = median(times)
    return {f"Handler: {name}": value for name, value in seconds.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        recipe = Path(scratch, "recipe.yaml")
        recipe.write_text(RECIPE.replace("MODEL", "openai/whisper-base"))
        stack = Stack(Cloud(), "bench", Path(scratch))
        try:
            stack.reprise("setup", "--recipe", recipe).check_returncode()
            seconds = measure(stack, Path(sys.argv[1]), json.loads(sys.argv[2]))
        finally:
            stack.close()
    print("\n" + json.dumps(seconds))


if __name__ == "__main__":
    main()
