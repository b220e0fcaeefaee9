"""An emulated stack: what an hour of speech would take and cost, and whether it reads each file."""

import subprocess

from corpus import read_speech
from harness import Setting


def estimate(setting: Setting) -> None:
    hour = read_speech(setting.media).write(setting.scratch / "aws-hour.wav", 3600)
    subprocess.run(["infra/emulate", "measure", hour, setting.model], check=True)


def every_file(setting: Setting) -> None:
    """Fails unless each real file gives one whole document, both locally and through S3."""
    subprocess.run(["infra/emulate", "compare", setting.media], check=True)
