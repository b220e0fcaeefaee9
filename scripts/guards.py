#!/usr/bin/env python3
"""Takes each promise's guard out of a copy of the engine, and checks that a test then fails."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENGINE = Path("shared/core/src/main/java/dev/reprise/core")
SIMULATOR = "SimulatorTest#everyHistory*"


@dataclass(frozen=True)
class Guard:
    promise: str
    name: str
    file: str
    code: str
    without: str
    test: str

    def taken_out(self, source: str) -> str:
        pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", self.code)))
        changed, count = re.subn(pattern, self.without, source)
        if count != 1:
            sys.exit(f"{self.file} holds the guard '{self.name}' {count} times, not once")
        return changed


GUARDS = [
    Guard(
        "P1",
        "earlier runs' checkpoints are looked at",
        "engine/Holdings.java",
        "lane.subject().equals(subject)",
        "lane.subject().equals(subject) && lane.id().run().equals(document.lastToken())",
        SIMULATOR,
    ),
    Guard(
        "P1",
        "a commit that seems lost is read back",
        "state/Rows.java",
        "catalog.commit(writes) || landed(row)",
        "catalog.commit(writes)",
        "CrashTest",
    ),
    Guard(
        "P2",
        "a receipt must be of the same content",
        "engine/Holdings.java",
        "lane.subject().equals(subject)",
        "true",
        SIMULATOR,
    ),
    Guard(
        "P2",
        "the source is checked before each commit",
        "engine/LaneWorker.java",
        "media.checkUnchanged();",
        "",
        "FenceTest",
    ),
    Guard(
        "P3",
        "a replaced revision has a grace period",
        "engine/Reclaimer.java",
        "context.nowMs() < sweep.atMs()",
        "false",
        "AuditTest",
    ),
    Guard(
        "P3",
        "no window is published without its receipt",
        "engine/OutputStep.java",
        "return pieces.stream()",
        "return pieces.stream()"
        ".filter(any -> holdings.find(Receipt.Key.of(output.id(), any)).isPresent())",
        SIMULATOR,
    ),
    Guard(
        "P4",
        "a lane's write checks the document's row",
        "state/Documents.java",
        "List.of(unchanged(document))",
        "List.of()",
        SIMULATOR,
    ),
    Guard(
        "P4",
        "only the wanted run publishes",
        "engine/Publisher.java",
        "!document.wants(token)",
        "false",
        SIMULATOR,
    ),
    Guard(
        "P4",
        "a worker that lost its lane stops",
        "engine/Claim.java",
        "throw new FencedException();",
        "row = context.documents().lane(id, next.id()).orElse(null);",
        SIMULATOR,
    ),
    Guard(
        "P5",
        "a look that finds nothing new still writes",
        "engine/Admission.java",
        "after == null || documents.replace(before, after)",
        "after == null || (before != null && after.equals(before.value()))"
        " || documents.replace(before, after)",
        "AuditTest",
    ),
    Guard(
        "P5",
        "the audit compares the bucket",
        "engine/Audit.java",
        "visitor::compare",
        "pair -> {}",
        SIMULATOR,
    ),
    Guard(
        "P6",
        "each body is checked against its digest",
        "state/Bodies.java",
        "Digests.of(stored.get()).equals(ref.digest())",
        "true",
        SIMULATOR,
    ),
    Guard(
        "P7",
        "an output id holds its model's generation",
        "recipe/Binder.java",
        "model == null ? null : model.generation(),",
        "",
        SIMULATOR,
    ),
    Guard(
        "P7",
        "published receipts are reused",
        "engine/Holdings.java",
        "published.content().id().equals(subject)",
        "false",
        SIMULATOR,
    ),
    Guard(
        "P8",
        "a cycle's boundary is fixed when it begins",
        "engine/Audit.java",
        "listing.position().compareTo(boundary) < 0",
        "true",
        "AuditTest",
    ),
    Guard(
        "P9",
        "names and corrections stay while a pin does",
        "engine/Reclaimer.java",
        "if (document.pins().isEmpty()) {",
        "if (true) {",
        "NamesTest",
    ),
    Guard(
        "P9",
        "erased names and corrections are deleted",
        "engine/Reclaimer.java",
        "context.edits().deleteErased(document.id(), documents);",
        "",
        "NamesTest",
    ),
    Guard(
        "P9",
        "what a pin reaches is kept",
        "engine/Reclaimer.java",
        "document.pins().stream().map(Pin::manifest)",
        "Stream.<Ref>empty()",
        SIMULATOR,
    ),
    Guard(
        "P9",
        "what an open run wrote is kept",
        "engine/Reclaimer.java",
        "ref.token().compareTo(sweep.upTo()) <= 0",
        "true",
        SIMULATOR,
    ),
    Guard(
        "P9",
        "each publication sets a sweep",
        "engine/Publisher.java",
        "draft.sweepAt(context.afterGraceMs());",
        "",
        SIMULATOR,
    ),
]


def first_failure(copy: Path, guard: Guard) -> str | None:
    """What the test says without the guard; None if it passes, or does not compile."""
    file = copy / ENGINE / guard.file
    original = file.read_text()
    file.write_text(guard.taken_out(original))
    command = ["mvn", "-B", "-Dquick", "-pl", "shared/core", "test", f"-Dtest={guard.test}"]
    log = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False).stdout
    file.write_text(original)
    failure = re.search(r"\[ERROR\] (?:Failures|Errors): *\n\[ERROR\] +(.*)", log)
    return failure[1][:140] if failure else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("promises", nargs="*", help="such as P4; all by default")
    parser.add_argument("--find", action="store_true", help="only check that each is in the source")
    arguments = parser.parse_args()
    guards = [guard for guard in GUARDS if guard.promise in (arguments.promises or [guard.promise])]
    for guard in guards:
        guard.taken_out((ROOT / ENGINE / guard.file).read_text())
    if arguments.find:
        return
    unnoticed = 0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "reprise")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".git", ".aws-sam"))
        for guard in guards:
            failure = first_failure(copy, guard)
            unnoticed += failure is None
            print(f"{guard.promise}, {guard.name}: {failure or 'NO TEST FAILED'}", flush=True)
    sys.exit(unnoticed)


if __name__ == "__main__":
    main()
