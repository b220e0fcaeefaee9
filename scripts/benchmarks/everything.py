"""Every output and command, through each interface, at three lengths. Needs `ffmpeg`."""

import json
import os
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from harness import Setting, reprise, table
from video import ffmpeg

LENGTHS = {"5 s": 5, "10 min": 600, "2 h": 7200}
# Each comes after those that it reads, so that it is timed alone.
OUTPUTS = ["speech", "objects", "labels", "look", "ocr", "meaning", "speakers"]
OUTPUTS += ["summary", "chapters", "sentiment", "names"]
QUERY = "what should it cost"
COMMANDS = [
    ["add", "FILE", "--only", "speech"],
    ["status"],
    ["show", "FILE"],
    ["export", "FILE", "--format", "srt"],
    ["export", "FILE", "--format", "json"],
    ["search", QUERY],
    ["ask", QUERY],
    ["speakers", "FILE"],
    ["verify"],
    ["audit"],
]
Times = dict[str, float]


def talk(setting: Setting, seconds: int) -> Path:
    """A meeting, over a photograph that changes each half minute. No default was tuned on it."""
    slides = setting.scratch / "slides.mp4"
    if not slides.exists():
        photos = ["-framerate", "1/30", "-pattern_type", "glob", "-i"]
        shown = ["-vf", "scale=1280:720,setsar=1,fps=5,format=yuv420p", "-preset", "veryfast"]
        ffmpeg(slides, *photos, setting.media / "photos/*.jpg", *shown)
    meeting = setting.media / "ami-es2004a/four_speakers_en_ami.wav"
    inputs = ["-stream_loop", "-1", "-i", slides, "-stream_loop", "-1", "-i", meeting]
    copied = ["-t", str(seconds), "-c:v", "copy", "-aac_coder", "fast"]
    return ffmpeg(setting.scratch / f"talk-{seconds}.mp4", *inputs, *copied)


def command_line(setting: Setting, file: Path) -> Times:
    home = setting.new_home()
    times = {f"`add --only {each}`": reprise(home, "add", file, "--only", each) for each in OUTPUTS}
    copy = shutil.copy(file, file.with_stem("copy"))
    times["`add` of a copy"] = reprise(home, "add", copy, "--only", "speech")
    seconds = {name: run.seconds for name, run in times.items()}
    for command in COMMANDS:
        words = [file if word == "FILE" else word for word in command]
        name = " ".join(word for word in command if word not in ("FILE", QUERY))
        name = "`add` again" if command[0] == "add" else f"`{name}`"
        seconds[name] = median(reprise(home, *words).seconds for _ in range(setting.runs))
    return seconds


@contextmanager
def served(home: Path) -> Iterator[Callable[..., Any]]:
    command = ["./reprise", "serve", "--port", "0"]
    variables = os.environ | {"REPRISE_HOME": str(home)}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        address = server.stdout.readline().split()[-1]

        def call(target: str, method: str = "GET", body: bytes | None = None) -> bytes:
            request = urllib.request.Request(f"{address}v1/{target}", body, method=method)
            with urllib.request.urlopen(request) as reply:
                return reply.read()

        try:
            yield call
        finally:
            server.terminate()


def stopwatch(work: Callable[..., Any], *arguments: str) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def requests(document: str) -> dict[str, str]:
    return {
        "status": f"documents/{document}",
        "export srt": f"documents/{document}/export?format=srt",
        "transcript": f"documents/{document}/transcript",
        "search": f"search?q={QUERY.replace(' ', '+')}",
    }


def http(setting: Setting, file: Path) -> Times:
    with served(setting.new_home()) as call:
        start = time.perf_counter()
        job = json.loads(call("uploads?name=a.mp4&only=speech,meaning", "PUT", file.read_bytes()))
        while json.loads(call(f"documents/{job['id']}"))["state"] != "completed":
            time.sleep(0.1)
        row = "HTTP: upload to published, with `speech`, `objects`, `labels` and `meaning`"
        seconds = {row: time.perf_counter() - start}
        for name, target in requests(job["id"]).items():
            seconds[f"HTTP: {name}"] = median(stopwatch(call, target) for _ in range(9))
        return seconds


def handlers(file: Path) -> Times:
    command = ["infra/emulate", "handlers", file, json.dumps(requests("{id}"))]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(printed.splitlines()[-1])


def at_each_length(setting: Setting, measure: Callable[[Path], Times]) -> None:
    os.environ.setdefault("REPRISE_MODEL_PATH", str(setting.media.parent / "models"))
    # Fetches the models, which is not timed.
    reprise(setting.new_home(), "add", talk(setting, 4), "--only", ",".join(OUTPUTS))
    columns = [measure(talk(setting, seconds)) for seconds in LENGTHS.values()]
    rows = [[name, *(f"{column[name]:.3g}" for column in columns)] for name in columns[0]]
    table(["Seconds", *LENGTHS], rows)


def everything(setting: Setting) -> None:
    at_each_length(setting, lambda f: command_line(setting, f) | http(setting, f) | handlers(f))


def commands(setting: Setting) -> None:
    at_each_length(setting, lambda file: command_line(setting, file))
