"""Times whole commands, from the start of the process to its end."""

import functools
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

DEFAULT_MODEL = "openai/whisper-base"


@dataclass(frozen=True)
class Setting:
    media: Path
    scratch: Path
    model: str
    runs: int

    def new_home(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def speech_only(self) -> list[str]:
        if self.model == DEFAULT_MODEL:
            return ["--only", "speech"]
        recipe = self.scratch / "recipe.yaml"
        recipe.write_text(f"outputs: {{speech: {{kind: transcribe, model: {self.model}}}}}")
        return ["--recipe", str(recipe)]


@dataclass(frozen=True)
class Timed:
    seconds: float
    peak_mb: float
    output: str
    errors: str
    processor_s: float


def timed(command: list[str], variables: dict[str, str], some_may_fail: bool = False) -> Timed:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err, env=os.environ | variables)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if os.waitstatus_to_exitcode(status) not in ((0, 1) if some_may_fail else (0,)):
            sys.exit(f"{' '.join(command)} failed:\n{err.read()}")
        peak_mb = usage.ru_maxrss * 1024 / 1e6
        return Timed(seconds, peak_mb, out.read(), err.read(), usage.ru_utime + usage.ru_stime)


def reprise(home: Path, *arguments: str | Path) -> Timed:
    return timed(["./reprise", *map(str, arguments)], {"REPRISE_HOME": str(home)})


def java(main: str, *arguments: str | int | Path) -> str:
    """Runs one of the tests' classes on the built program's jars, and gives what it prints."""
    compile_tests()
    native = Path("cli/target/app/native").resolve()
    command = [
        *("java", "-XX:+UseSerialGC", "-Xmx3g", f"-Donnxruntime.native.path={native}"),
        f"-DRUST_LIBRARY_PATH={next(native.glob('libtokenizers.*'))}",
        *("-cp", "cli/target/test-classes:cli/target/app/lib/*", main, *map(str, arguments)),
    ]
    return timed(command, {}).output


@functools.cache
def compile_tests() -> None:
    timed(["mvn", "-B", "-q", "-Dquick", "-DskipTests", "-pl", "cli", "-am", "package"], {})


def table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)
