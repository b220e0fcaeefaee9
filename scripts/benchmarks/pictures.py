"""Each picture model against `transformers`, from decoded photographs to results, once warm."""

import sys
from pathlib import Path

from harness import Setting, java, table, timed
from speech import QUIET

FRAMES = {
    "facebook/dinov2-small": 96,
    "microsoft/resnet-50": 96,
    "google/vit-base-patch16-224": 48,
    "facebook/detr-resnet-50": 8,
}


def race(setting: Setting) -> None:
    photo = str(setting.media / "photos/coffee.png")
    peer = [sys.executable, str(Path(__file__).with_name("peer_pictures.py"))]
    rows = []
    for model, frames in FRAMES.items():
        ours = float(java("dev.reprise.cli.PictureBench", model, photo, frames))
        theirs = float(timed([*peer, model, photo, str(frames)], QUIET).output)
        rows.append([model, f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.2f}"])
    table(["Milliseconds a picture", "Reprise", "transformers", "Times as fast"], rows)
