"""Whether chapters find the joins between unrelated talks, and what the insights cost."""

import json
import random
import statistics
from itertools import accumulate
from pathlib import Path

from corpus import BYTES_PER_SECOND, Corpus, decode
from harness import Setting, reprise, table

NEAR_SECONDS = 5
WITHOUT_INSIGHTS = ["--only", "speech,meaning,objects,labels,look"]


def talks(media: Path) -> list[bytes]:
    """Six LibriSpeech readers, LJ Speech, a meeting and the sample."""
    clips = sorted((media / "librispeech").glob("*.flac"))
    readers = sorted({clip.name.split("-")[0] for clip in clips})
    lines = (media / "ljspeech/transcripts.tsv").read_text().splitlines()
    groups = [
        *([clip for clip in clips if clip.name.startswith(f"{reader}-")] for reader in readers),
        [media / "ljspeech" / line.split("\t")[0] for line in lines],
        [media / "ami-es2004a/four_speakers_en_ami.wav"],
        [Path("samples/lighthouse.ogg")],
    ]
    return [b"".join(map(decode, group)) for group in groups]


def joined(parts: list[bytes], file: Path) -> Path:
    return Corpus(b"".join(parts), "").write(file)


def near(moments: list[float], others: list[float]) -> int:
    return sum(any(abs(one - other) <= NEAR_SECONDS for other in others) for one in moments)


def chapters(setting: Setting) -> None:
    parts, home, rows = talks(setting.media), setting.new_home(), []
    for order in range(setting.runs):
        # The price of a cut was chosen on other orders of the same talks.
        random.Random(10 + order).shuffle(parts)
        file = joined(parts, setting.scratch / f"talks-{order}.wav")
        reprise(home, "add", file)
        found = json.loads(reprise(home, "insights", file, "chapters").output)["chapters"]
        cuts = [chapter["start_ns"] / 1e9 for chapter in found[1:]]
        joins = list(accumulate(len(part) / BYTES_PER_SECOND for part in parts[:-1]))
        others = len(cuts) - near(cuts, joins)
        rows.append([str(order + 1), f"{near(joins, cuts)} of {len(joins)}", str(others)])
    table(["Order", f"Joins found within {NEAR_SECONDS} s", "Other cuts"], rows)


def cost(setting: Setting) -> None:
    rows = []
    long = joined(talks(setting.media), setting.scratch / "talks.wav")
    for file in (Path("samples/lighthouse.ogg"), long):
        runs = [
            [reprise(setting.new_home(), "add", file, *flags) for flags in (WITHOUT_INSIGHTS, [])]
            for _ in range(setting.runs)
        ]
        bare, full = (statistics.median(run[side].seconds for run in runs) for side in (0, 1))
        rows.append([file.name, f"{bare:.2f}", f"{full:.2f}", f"{full / bare:.2f}"])
    table(["Recording", "Without insights, s", "Default recipe, s", "Ratio"], rows)
