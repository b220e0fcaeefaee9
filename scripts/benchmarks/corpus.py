"""Recordings with their true words, made from the folder of real media."""

import wave
from dataclasses import dataclass
from pathlib import Path

import av

RATE = 16_000
BYTES_PER_SECOND = 2 * RATE


@dataclass(frozen=True)
class Corpus:
    pcm: bytes
    truth: str

    def write(self, file: Path, seconds: int | None = None) -> Path:
        """As a WAV file; looped or cut to a length, if one is given."""
        size = len(self.pcm) if seconds is None else seconds * BYTES_PER_SECOND
        with wave.open(str(file), "wb") as out:
            out.setparams((1, 2, RATE, 0, "NONE", ""))
            for start in range(0, size, len(self.pcm)):
                out.writeframes(self.pcm[: size - start])
        return file


def decode(file: Path) -> bytes:
    resampler = av.AudioResampler("s16", "mono", RATE)
    with av.open(str(file)) as container:
        frames = [*container.decode(audio=0), None]
        return b"".join(
            out.to_ndarray().tobytes() for frame in frames for out in resampler.resample(frame)
        )


def read_speech(media: Path) -> Corpus:
    """The LibriSpeech clips and then the LJ Speech ones, end to end."""
    clips, texts = [], []
    for folder in (media / "librispeech", media / "ljspeech"):
        for line in (folder / "transcripts.tsv").read_text().splitlines():
            name, _, text = line.split("\t")
            clips.append(decode(folder / name))
            texts.append(text)
    return Corpus(b"".join(clips), " ".join(texts))
