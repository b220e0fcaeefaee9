"""Times searches of synthetic indexes through the api function, which has one core."""

import json
import os
import re
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import quote

from werkzeug import Request, Response

from emulator.cloud import Call, Cloud
from emulator.permissions import needs
from emulator.stack import Stack
from emulator.timetable import BYTES_PER_S, REQUEST_S

API = "ApiFunction"
REPEATS = 3
QUERIES = 300


class DistantCloud(Cloud):
    """Each reply takes as long as it is assumed to on AWS, over one shared link.

    moto reads a whole object to serve a range of it, so the index's objects come from a folder.
    """

    def __init__(self, objects: Path) -> None:
        super().__init__()
        self.objects = objects
        self.link = threading.Lock()
        self.before_reply = self.delay

    def delay(self, call: Call) -> None:
        if call.caller == API:
            time.sleep(REQUEST_S)
            with self.link:
                time.sleep(call.received_bytes / BYTES_PER_S)

    def serve(self, environ: dict[str, Any], start_response: Any) -> Any:
        request = Request(environ.copy())
        file = self.objects / request.path[1:].partition("/")[2]
        if not file.is_file():
            return super().serve(environ, start_response)
        first, last = map(int, re.findall(r"\d+", request.headers.get("Range", "")) or (0, -2))
        with file.open("rb") as opened:
            opened.seek(first)
            body = opened.read(last - first + 1)
        call = Call(API, needs("s3", request, 200), 0, len(body))
        self.calls.append(call)
        self.delay(call)
        return Response(body)(environ, start_response)


def adopt(stack: Stack, built: dict[str, Any]) -> None:
    """Makes the index the stack's, and gives each of its documents a copy of a real one's row."""
    dynamo, table = stack.cloud.client("dynamodb"), stack.template.physical("Table")
    rows = {item["sk"]["S"]: item for item in dynamo.scan(TableName=table)["Items"]}
    head = {"format": 1, "value": {"epoch": 1, "commit": built["commit"], "tidy_at_ms": 0}}
    dynamo.put_item(TableName=table, Item=rows["index"] | {"body": {"S": json.dumps(head)}})
    real, puts = rows["document"], []
    for name in (f"synthetic-{hour}" for hour in range(built["hours"])):
        body = real["body"]["S"].replace(real["pk"]["S"], name)
        row = {"pk": {"S": name}, "sk": real["sk"], "stamp": real["stamp"], "body": {"S": body}}
        puts.append({"PutRequest": {"Item": row}})
    for first in range(0, len(puts), 25):
        dynamo.batch_write_item(RequestItems={table: puts[first : first + 25]})


@dataclass(frozen=True)
class Answer:
    seconds: float
    calls: list[Call]

    def reads_index(self) -> bool:
        return any(call.needs[0].action == "s3:GetObject" for call in self.calls)

    def traffic(self) -> str:
        megabytes = sum(call.received_bytes for call in self.calls) / 1e6
        return f"{len(self.calls)} requests, {megabytes:.1f} MB"


def ask(stack: Stack, query: str) -> Answer:
    earlier, began_s = len(stack.cloud.calls), time.perf_counter()
    status, body = stack.api("GET", f"/v1/search?q={quote(query)}")
    seconds = time.perf_counter() - began_s
    assert status == 200 and json.loads(body)["hits"] and not json.loads(body)["notes"], body
    return Answer(seconds, stack.cloud.calls[earlier:])


def middle(answers: list[Answer]) -> Answer:
    return sorted(answers, key=lambda answer: answer.seconds)[len(answers) // 2]


def percentiles(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "none"
    return f"{median(seconds) * 1000:.0f} / {quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


def ask_cold(stack: Stack, query: str) -> Answer:
    everywhere = os.sched_getaffinity(0)
    stack.close()
    os.sched_setaffinity(0, {max(everywhere)})
    stack.sandbox(API)
    os.sched_setaffinity(0, everywhere)
    return ask(stack, query)


def ask_after_publishing(stack: Stack, query: str) -> Answer:
    stack.upload(f"{query}.txt", query.encode())
    stack.work_until(lambda: stack.published(f"{query}.txt.json") is not None)
    return ask(stack, query)


def figures(stack: Stack, queries: list[str]) -> dict[str, str]:
    """No query is asked twice, and none is left out of the figures."""
    rest = iter(queries)
    colds = [
        (ask_cold(stack, next(rest)), stack.sandbox(API).processor_s()) for _ in range(REPEATS)
    ]
    cold, processor_s = middle([each[0] for each in colds]), median(each[1] for each in colds)
    later = [ask(stack, next(rest)) for _ in range(QUERIES)]
    fetching = max((i + 1 for i, answer in enumerate(later) if answer.reads_index()), default=0)
    usual, warm = middle(later[:fetching]), later[fetching:]
    changed = middle([ask_after_publishing(stack, next(rest)) for _ in range(REPEATS)])
    return {
        "Cold start and first answer": f"{cold.seconds:.1f} s; {cold.traffic()}",
        "Its processor time": f"{processor_s:.1f} s",
        f"The next {QUERIES} queries, median / 95th": percentiles([each.seconds for each in later]),
        "Those that read the bucket": str(fetching),
        "Their median": f"{usual.seconds * 1000:.0f} ms; {usual.traffic()}",
        "The others, median / 95th": percentiles([each.seconds for each in warm]),
        # The request for the index's row runs beside the search, and only the last is waited for.
        "The same, less moto's time for the hits' rows": percentiles(
            [each.seconds - each.calls[-1].moto_s for each in warm]
        ),
        "The first after a publication": f"{changed.seconds * 1000:.0f} ms; {changed.traffic()}",
        "Peak memory": f"{stack.sandbox(API).peak_mb():.0f} MB",
    }


def measure(index: Path) -> dict[str, str]:
    built = json.loads((index / "built.json").read_text()) | {"hours": int(index.name)}
    cloud = DistantCloud(index / "objects")
    with tempfile.TemporaryDirectory() as scratch:
        recipe, text = Path(scratch, "recipe.yaml"), Path(scratch, "a.txt")
        recipe.write_text("outputs: {meaning: {kind: embed}}")
        text.write_text("Some words.")
        stack = Stack(cloud, f"search{index.name}", Path(scratch))
        try:
            stack.reprise("setup", "--recipe", recipe).check_returncode()
            stack.reprise("add", text).check_returncode()
            adopt(stack, built)
            return figures(stack, json.loads((index / "queries.json").read_text()))
        finally:
            stack.close()
            cloud.close()


def main() -> None:
    indexes = [Path(argument) for argument in sys.argv[1:]]
    columns = [measure(index) for index in indexes]
    print("| Hours |", " | ".join(index.name for index in indexes), "|")
    print("| --- " * (1 + len(columns)) + "|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
