"""Adds a folder with the default recipe, locally and to an emulated stack, and compares the two."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from emulator.cloud import Cloud
from emulator.sandbox import client_jars
from emulator.stack import Stack
from emulator.template import ROOT

PLACE = {"id", "name", "source", "revision"}


def results(document: str | bytes | None) -> dict[str, Any]:
    """All of a document but where its source is."""
    return {key: value for key, value in json.loads(document or "{}").items() if key not in PLACE}


def added_locally(folder: Path, home: Path) -> dict[Path, dict[str, Any]]:
    def run(*arguments: str | Path) -> list[bytes]:
        command = [ROOT / "reprise", *arguments]
        variables = os.environ | {"REPRISE_HOME": str(home)}
        ended = subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=True)
        return ended.stdout.splitlines()

    run("add", folder)
    lines = run("export", folder, "--format", "json")
    return {Path(json.loads(line)["name"]): results(line) for line in lines}


def uploaded(stack: Stack, file: Path, key: str) -> dict[str, Any]:
    stack.upload(key, file.read_bytes())
    stack.work_until(lambda: True)
    return results(stack.published(f"{key}.json"))


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    client_jars()
    alike: Counter[str] = Counter()
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        local = added_locally(folder, Path(scratch, "library"))
        stack = Stack(Cloud(), "compare", Path(scratch))
        try:
            stack.reprise("setup").check_returncode()
            for file, here in local.items():
                there = uploaded(stack, file, str(file.relative_to(folder)))
                differing = sorted(key for key in here | there if here.get(key) != there.get(key))
                if differing or here["health"] != "whole":
                    faults.append(f"{file} is {here['health']}, and differs in {differing}")
                else:
                    alike[here["type"]] += 1
        finally:
            stack.close()
    print("| Type | Whole, and alike in both |\n| --- | --- |")
    for kind, count in sorted(alike.items()):
        print(f"| {kind} | {count} |")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
