"""What `reprise deploy` tells SAM, as SAM reads it."""

import os
import shutil
import subprocess
from pathlib import Path

from samcli.cli.types import CfnParameterOverridesType, CfnTags

from emulator.template import ROOT


def deploy(cache: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    """With tools that are installed already, whose `sam deploy` prints its arguments and fails."""
    tools = cache / "reprise" / "tools" / "deploy"
    (tools / "bin").mkdir(parents=True)
    shutil.copy(ROOT / "scripts" / "deploy-requirements.txt", tools / "requirements.txt")
    sam = tools / "bin" / "sam"
    sam.write_text('#!/bin/sh\n[ "$1" = build ] || ! printf "%s\\n" "$@"\n')
    sam.chmod(0o755)
    variables = os.environ | {"XDG_CACHE_HOME": str(cache)}
    command = [ROOT / "reprise", "deploy", *arguments]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


def test_tags_and_parameters_keep_their_spaces_and_commas(tmp_path: Path) -> None:
    tags = ["--tag", "cost centre=a b", "--tag=team=media"]

    sent = deploy(tmp_path, *tags, "WatchedSuffixes=.mp3,.mp4", "KmsKeyArn=").stdout.splitlines()

    options = dict(zip(sent[1::2], sent[2::2], strict=True))
    assert CfnTags().convert(options["--tags"], None, None) == {
        "cost centre": "a b",
        "team": "media",
    }
    parameters = CfnParameterOverridesType().convert(options["--parameter-overrides"], None, None)
    assert parameters == {"WatchedSuffixes": ".mp3,.mp4", "KmsKeyArn": ""}


def test_a_tag_without_a_value_is_refused(tmp_path: Path) -> None:
    ended = deploy(tmp_path, "--tag", "team")

    assert (ended.returncode, ended.stdout) == (2, "")
    assert "a key and a value" in ended.stderr
