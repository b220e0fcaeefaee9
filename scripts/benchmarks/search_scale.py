"""Search over thousands of synthetic hours. The indexes take 8 GB, and are kept for later runs."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

from harness import Setting, java, table

HOURS = (1000, 5000, 20_000)
KEPT = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "reprise", "bench", "search")


def scale(*arguments: str | int | Path) -> dict[str, Any]:
    return json.loads(java("dev.reprise.search.ScaleBench", *arguments))


def build() -> None:
    """Each index grows from links to the files of the one before it."""
    for smaller, hours in zip((0, *HOURS), HOURS, strict=False):
        folder = KEPT / str(hours)
        if not (folder / "built.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
            if smaller:
                files = KEPT / str(smaller) / "format-1"
                ignore = shutil.ignore_patterns("*.lock")
                shutil.copytree(files, folder / "format-1", copy_function=os.link, ignore=ignore)
            built = scale("grow", folder, smaller, hours) | {"commit": scale("store", folder)}
            (folder / "built.json").write_text(json.dumps(built))


def percentiles(times_ms: list[float]) -> str:
    return f"{median(times_ms):.0f} / {quantiles(times_ms, n=20)[-1]:.0f} ms"


def figures(folder: Path) -> dict[str, str]:
    built, times_ms = json.loads((folder / "built.json").read_text()), scale("ask", folder)
    written = [size / 1e6 for size in built["written"]]
    return {
        "Index": f"{sum(built['files'].values()) / 1e6:,.0f} MB",
        "Segments": str(sum(name.endswith(".si") for name in built["files"])),
        "First query, with loading the model": f"{times_ms['warming'][0] / 1000:.1f} s",
        "Warm query, median / 95th percentile": percentiles(times_ms["plain"]),
        "The same with three filters": percentiles(times_ms["filtered"]),
        "Written for one more hour, median / mean / most": (
            f"{median(written):.1f} / {mean(written):.1f} / {max(written):.0f} MB"
        ),
    }


def warm(_: Setting) -> None:
    build()
    columns = [figures(KEPT / str(hours)) for hours in HOURS]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    table(["Hours", *(f"{hours:,}" for hours in HOURS)], rows)


def cold(_: Setting) -> None:
    build()
    folders = [KEPT / str(hours) for hours in HOURS]
    for folder in folders:
        (folder / "queries.json").write_text(json.dumps(scale("queries", folder)["queries"]))
    subprocess.run(["infra/emulate", "search", *folders], check=True)
