"""Damaged files, a very long recording, and very many small ones."""

import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import av
import cheap
import corpus
from harness import Setting, table, timed

COPIES = 1000
LARGEST_ORIGINAL_BYTES = 350_000
MEMORY_CAP_KB = 2 << 20
TIME_CAP_S = 900
HEADER_BYTES = 600


def originals(media: Path) -> list[Path]:
    """Every small file of the most varied folders, and one of each kind from the others."""
    small = [
        file
        for file in sorted(media.glob("*/*"))
        if file.stat().st_size <= LARGEST_ORIGINAL_BYTES and b"\0" in file.read_bytes()
    ]
    varied = {"androidx-media", "mediarecorder"}
    kinds = {
        file.name if file.parent.name in varied else (file.parent.name, file.suffix): file
        for file in small
    }
    return list(kinds.values())


def spoilt(whole: bytes, chance: random.Random) -> bytes:
    """Cut, or with up to 20 bits flipped: anywhere, or where headers and indexes are."""
    way = chance.choice(["cut", "anywhere", "start", "end"])
    if way == "cut":
        return whole[: chance.randrange(len(whole))]
    places = range(len(whole))
    places = {"start": places[:HEADER_BYTES], "end": places[-HEADER_BYTES:]}.get(way, places)
    copy = bytearray(whole)
    for _ in range(chance.randint(1, 20)):
        copy[chance.choice(places)] ^= 1 << chance.randrange(8)
    return bytes(copy)


def damaged(setting: Setting) -> None:
    """Fails unless each copy ends with a result or a reason, and each original with its result."""
    folder = setting.new_home()
    sources = originals(setting.media)
    chance = random.Random(1)
    for number in range(COPIES):
        source = sources[number % len(sources)]
        (folder / f"{number:04}-{source.name}").write_bytes(spoilt(source.read_bytes(), chance))
    for number, source in enumerate(sources):
        name = f"{number * COPIES // len(sources):04}-whole-{source.name}"
        (folder / name).write_bytes(source.read_bytes())

    command, variables = cheap.add(setting, folder)
    capped = f'ulimit -d {MEMORY_CAP_KB} && exec timeout {TIME_CAP_S} "$@"'
    run = timed(["bash", "-c", capped, "-", *command], variables, some_may_fail=True)

    lines = [json.loads(line) for line in run.output.splitlines()]
    faults = [line for line in run.errors.splitlines() if "Exception" in line or "\tat " in line]
    faults += [line for line in lines if "-whole-" in line["name"] and "error" in line]
    faults += [line for line in lines if line["state"] != "completed" and not line.get("error")]
    if sorted(line["name"] for line in lines) != sorted(map(str, folder.resolve().iterdir())):
        faults.append("not exactly one line for each file")
    if faults:
        sys.exit("\n".join(map(str, faults)))
    ends = Counter(
        "whole" if "error" not in line else "gaps" if line["outputs"] else "refused"
        for line in lines
        if "-whole-" not in line["name"]
    )
    counts = [len(sources), ends["whole"], ends["gaps"], ends["refused"]]
    crashed = "yes" if "crashed" in run.errors else "no"
    table(
        ["Originals", "Published", "With gaps", "Refused", "Crashes", "Seconds", "Peak MB"],
        [[*map(str, counts), crashed, f"{run.seconds:.0f}", f"{run.peak_mb:.0f}"]],
    )


def compare(setting: Setting, unit: str, sizes: list[float], make: Callable[[float], Path]) -> None:
    rows = []
    for size in sizes:
        run = timed(*cheap.add(setting, make(size)))
        each = [f"{1000 * seconds / size:.1f}" for seconds in (run.seconds, run.processor_s)]
        rows.append([f"{size:,g}", f"{run.seconds:.1f}", *each, f"{run.peak_mb:.0f}"])
    table([unit, "Seconds", "ms for each", "Processor ms for each", "Peak MB"], rows)


def day(setting: Setting) -> None:
    """Read speech as a 32 kbit/s MP3 with no header, which can be looped byte for byte."""
    clip = setting.scratch / "clip.mp3"
    wave = corpus.read_speech(setting.media).write(setting.scratch / "clip.wav")
    bare = {"write_xing": "0", "id3v2_version": "0"}
    with av.open(str(wave)) as source, av.open(str(clip), "w", options=bare) as out:
        track = out.add_stream("libmp3lame", corpus.RATE, layout="mono", bit_rate=32_000)
        for frame in [*source.decode(audio=0), None]:
            out.mux(track.encode(frame))

    def looped(hours: float) -> Path:
        size, once = int(hours * 3600 * 32_000 / 8), clip.read_bytes()
        file = setting.scratch / "day.mp3"
        with file.open("wb") as out:
            for start in range(0, size, len(once)):
                out.write(once[: size - start])
        return file

    compare(setting, "Hours", [2.4, 24], looped)


def folder(setting: Setting) -> None:
    """Each file is half a second of speech, and no two are alike."""
    speech = corpus.read_speech(setting.media).pcm

    def filled(files: float) -> Path:
        made = setting.new_home()
        for number in range(int(files)):
            start = 2000 * number
            clip = corpus.Corpus(speech[start : start + corpus.BYTES_PER_SECOND // 2], "")
            clip.write(made / f"{number:05}.wav")
        return made

    compare(setting, "Files", [1000, 10_000], filled)
