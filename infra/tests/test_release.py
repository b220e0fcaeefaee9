"""The archive for this machine does the main job, away from the checkout and with no Maven."""

import os
import platform
import subprocess
from pathlib import Path

from emulator.template import ROOT

PLATFORMS = {"x86_64": "linux-x86_64", "aarch64": "linux-arm64", "arm64": "macosx-arm64"}


def test_an_unpacked_archive_publishes_and_finds_its_sample(tmp_path: Path) -> None:
    def run(*command: str | Path) -> str:
        variables = os.environ | {"REPRISE_HOME": str(tmp_path / "library")}
        ended = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    here = PLATFORMS[platform.machine()]
    run(ROOT / "scripts" / "release.py", "--platform", here, "--out", tmp_path)
    run("tar", "xzf", f"reprise-{here}.tar.gz")
    link = tmp_path / "linked"
    link.symlink_to(tmp_path / "reprise" / "reprise")

    run(link, "add", "reprise/samples/lighthouse.ogg")

    assert "fishing boat" in run(link, "search", "shipwreck during bad gales", "--limit", "1")
