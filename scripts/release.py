#!/usr/bin/env python3
"""Packs Reprise into one archive for each platform. It needs only Java 17 or later to run."""

import argparse
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLATFORMS = ["linux-x86_64", "linux-arm64", "macosx-arm64"]
NATIVE_CODE = re.compile(r"\.(so|dylib|jnilib|dll|pdb)$|\.dSYM/")


def build(platform: str, folder: Path) -> Path:
    """In a copy, so that the checkout's own build keeps this machine's libraries."""
    for part in ("pom.xml", ".mvn", "shared", "cli", "functions", "layers"):
        if (ROOT / part).is_dir():
            shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("target"))
        else:
            shutil.copy(ROOT / part, folder)
    profiles = ",".join(each if each == platform else f"!{each}" for each in PLATFORMS)
    maven = ["mvn", "-B", "-q", "-Dquick", "-Dmaven.test.skip", "-P", profiles]
    subprocess.run([*maven, "-pl", "cli", "-am", "package"], cwd=folder, check=True)
    return folder / "cli" / "target" / "app"


def drop_native_code(jar: Path) -> None:
    """Some jars hold that of every platform. This one's is unpacked beside them already."""
    with zipfile.ZipFile(jar) as contents:
        names = contents.namelist()
        kept = {name: contents.read(name) for name in names if not NATIVE_CODE.search(name)}
    if len(kept) < len(names):
        with zipfile.ZipFile(jar, "w", zipfile.ZIP_DEFLATED) as contents:
            for name, data in kept.items():
                contents.writestr(name, data)


def pack(platform: str, out: Path) -> Path:
    archive = out / f"reprise-{platform}.tar.gz"
    with tempfile.TemporaryDirectory() as scratch:
        app = build(platform, Path(scratch))
        for jar in app.glob("lib/*.jar"):
            drop_native_code(jar)
        (app / "reprise").chmod(0o755)
        parts = [app / name for name in ("reprise", "lib", "native")]
        parts += [ROOT / name for name in ("README.md", "LICENSE", "docs", "samples")]
        out.mkdir(parents=True, exist_ok=True)
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            for part in parts:
                tar.add(part, f"reprise/{part.name}", filter=unowned)
    return archive


def unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platform", action="append", choices=PLATFORMS, help="all by default")
    parser.add_argument("--out", type=Path, default=ROOT / "target" / "release")
    arguments = parser.parse_args()
    for platform in arguments.platform or PLATFORMS:
        print(pack(platform, arguments.out))


if __name__ == "__main__":
    main()
