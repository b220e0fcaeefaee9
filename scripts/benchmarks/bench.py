"""Runs the benchmarks that are named, and prints a table for each."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import awkward
import aws
import everything
import insights
import pictures
import search_quality
import search_scale
import speakers
import speech
import video
from harness import Setting, reprise

BENCHMARKS = {
    "everything": everything.everything,
    "commands": everything.commands,
    "speech": speech.race,
    "clips": speech.clips,
    "pictures": pictures.race,
    "languages": speech.languages,
    "length": speech.length,
    "aws": aws.estimate,
    "aws-memory": aws.memory,
    "speakers": speakers.race,
    "speaker-counts": speakers.counts,
    "speaker-grades": speakers.grades,
    "known-voices": speakers.voices,
    "linking": speakers.linking,
    "cuts": video.cuts,
    "video": video.race,
    "video-memory": video.memory,
    "search": search_quality.quality,
    "search-recall": search_quality.recall,
    "search-scale": search_scale.warm,
    "search-cold": search_scale.cold,
    "every-file": aws.every_file,
    "damaged": awkward.damaged,
    "day": awkward.day,
    "folder": awkward.folder,
    "chapters": insights.chapters,
    "insights": insights.cost,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument(
        "--media",
        type=Path,
        default=os.environ.get("REPRISE_TEST_MEDIA"),
        help="the folder of real recordings (default: REPRISE_TEST_MEDIA)",
    )
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.media is None or not set(arguments.names) <= BENCHMARKS.keys():
        parser.error("give --media, and only the names listed by --help")

    print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, {arguments.model}")
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(arguments.media, Path(scratch), arguments.model, arguments.runs)
        # Builds Reprise and fetches its model, neither of which is timed.
        reprise(setting.new_home(), "add", "samples/lighthouse.ogg", *setting.speech_only())
        for name in arguments.names or BENCHMARKS:
            print(f"\n## {name}\n")
            BENCHMARKS[name](setting)


if __name__ == "__main__":
    main()
