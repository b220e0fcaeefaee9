"""Whether chapters find the joins between unrelated talks, and what the insights cost."""

import json
import random
import statistics
import subprocess
import tempfile
from itertools import accumulate
from pathlib import Path

from corpus import BYTES_PER_SECOND, Corpus, decode
from harness import Setting, reprise, table
from huggingface_hub import hf_hub_download

NEAR_SECONDS = 5
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium"
VOICES_COMMIT = "787e2bde51f316fdd6727dbe37b765f37c766413"
# Without its noise, Piper reads alike every time. Later ONNX Runtimes carry a telemetry uploader.
PIPER = [
    *("uvx", "--quiet", "--from", "piper-tts==1.8.0", "--with", "onnxruntime==1.28.0", "piper"),
    *("--noise-scale", "0", "--noise-w-scale", "0"),
]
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


def read_aloud(scratch: Path) -> list[bytes]:
    """The ten talks of talks.txt, which a model wrote, all in one synthetic voice."""
    voice, _ = (
        hf_hub_download("rhasspy/piper-voices", VOICE + suffix, revision=VOICES_COMMIT)
        for suffix in (".onnx", ".onnx.json")
    )
    file, parts = scratch / "read.wav", []
    for talk in Path(__file__).with_name("talks.txt").read_text().split("\n\n"):
        subprocess.run([*PIPER, "-m", voice, "-f", file], input=talk, text=True, check=True)
        parts.append(decode(file))
    return parts


def tally(home: Path, recordings: list[list[bytes]], scratch: Path) -> list[str]:
    found = wanted = others = 0
    for parts in recordings:
        file = joined(parts, Path(tempfile.mkdtemp(dir=scratch), "talks.wav"))
        reprise(home, "add", file)
        told = json.loads(reprise(home, "insights", file, "chapters").output)["chapters"]
        cuts = [chapter["start_ns"] / 1e9 for chapter in told[1:]]
        joins = list(accumulate(len(part) / BYTES_PER_SECOND for part in parts[:-1]))
        found += near(joins, cuts)
        wanted += len(joins)
        others += len(cuts) - near(cuts, joins)
    return [f"{found} of {wanted}", str(others)]


def chapters(setting: Setting) -> None:
    """The method was tuned on other orders of the real talks, and never on talks.txt."""
    home, rows = setting.new_home(), []
    for name, parts in {"Real": talks(setting.media), "Read": read_aloud(setting.scratch)}.items():
        alone, orders = [[part] for part in parts], []
        for order in range(setting.runs):
            random.Random(10 + order).shuffle(parts)
            orders.append(parts.copy())
        rows.append([f"{name} talks, joined", *tally(home, orders, setting.scratch)])
        rows.append([f"{name} talks, each alone", *tally(home, alone, setting.scratch)])
    table(["Recordings", f"Joins found within {NEAR_SECONDS} s", "Other cuts"], rows)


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
