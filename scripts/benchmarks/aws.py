"""What an hour of speech would take and cost on AWS."""

import subprocess

from corpus import read_speech
from harness import Setting


def estimate(setting: Setting) -> None:
    hour = read_speech(setting.media).write(setting.scratch / "aws-hour.wav", 3600)
    subprocess.run(["infra/emulate", "measure", hour, setting.model], check=True)
