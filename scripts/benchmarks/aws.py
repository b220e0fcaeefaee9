"""An emulated stack: its time, cost and memory, and whether it reads each file."""

import subprocess

from corpus import read_speech
from harness import Setting
from video import BIKES, ffmpeg, looped

VIDEOS = {"1080p": ("1920:1080", 60), "4K": ("3840:2160", 30), "8K": ("7680:4320", 4)}


def estimate(setting: Setting) -> None:
    hour = read_speech(setting.media).write(setting.scratch / "aws-hour.wav", 3600)
    subprocess.run(["infra/emulate", "measure", hour, setting.model], check=True)


def every_file(setting: Setting) -> None:
    """Fails unless each real file gives one whole document, both locally and through S3."""
    subprocess.run(["infra/emulate", "compare", setting.media], check=True)


def memory(setting: Setting) -> None:
    """From the usual up to the stated limits. Needs `ffmpeg`."""
    sources = [read_speech(setting.media).write(setting.scratch / "10 minutes of speech.wav", 600)]
    for name, (size, seconds) in VIDEOS.items():
        scaled = ["-t", str(seconds), "-vf", f"scale={size},setsar=1", "-preset", "veryfast"]
        clip = ffmpeg(setting.scratch / f"{name}.mp4", "-i", setting.media / BIKES, *scaled)
        sources.append(looped(setting, clip, seconds).replace(clip))
    photo = ["-i", setting.media / "photos/coffee.png", "-vf", "scale=16320:12240"]
    sources.append(ffmpeg(setting.scratch / "200 megapixels.jpg", *photo, "-pix_fmt", "yuvj420p"))
    subprocess.run(["infra/emulate", "memory", *sources], check=True)
