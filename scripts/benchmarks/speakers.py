"""Speakers: against sherpa-onnx, how many are found, the grades, known voices, and ten hours."""

import json
import os
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import soundfile
from corpus import BYTES_PER_SECOND, Corpus, decode
from harness import Setting, Timed, reprise, table, timed
from pyannote.core import Annotation, Segment, Timeline
from pyannote.metrics.diarization import DiarizationErrorRate

MEETING = "ami-es2004a/four_speakers_en_ami.wav"
ONLY = ("--only", "speakers")


def use_models(setting: Setting) -> str:
    """Both sides run the same files, so they come from a folder."""
    return os.environ.setdefault("REPRISE_MODEL_PATH", str(setting.media.parent / "models"))


def recordings(setting: Setting) -> list[Path]:
    return [setting.media / MEETING, *sorted(setting.media.glob("pyannote/*.wav"))]


def turns(rttm: str) -> dict[str, Annotation]:
    found: dict[str, Annotation] = defaultdict(Annotation)
    for number, line in enumerate(rttm.splitlines()):
        _, name, _, start, length, _, _, speaker, *_ = line.split()
        found[name][Segment(float(start), float(start) + float(length)), number] = speaker
    return found


def true_turns(setting: Setting) -> dict[str, Annotation]:
    meeting = setting.media / MEETING
    truth = turns("".join(file.read_text() for file in setting.media.glob("pyannote/*.rttm")))
    (truth[meeting.stem],) = turns(meeting.with_suffix(".rttm").read_text()).values()
    return truth


def error_rate() -> DiarizationErrorRate:
    return DiarizationErrorRate(collar=0.5, skip_overlap=False)


def extent(recording: Path) -> Timeline:
    return Timeline([Segment(0, soundfile.info(recording).duration)])


def race(setting: Setting) -> None:
    files = recordings(setting)
    script = str(Path(__file__).with_name("peer_speakers.py"))
    peer_command = [sys.executable, script, use_models(setting), *map(str, files)]
    reprise(setting.new_home(), "add", "samples/lighthouse.ogg", *ONLY)
    ours: list[Timed] = []
    theirs: list[Timed] = []
    for _ in range(setting.runs):
        home = setting.new_home()
        ours.append(reprise(home, "add", *files, *ONLY))
        theirs.append(timed(peer_command, {"ORT_DISABLE_TELEMETRY": "1"}))
    truth = true_turns(setting)

    def row(name: str, runs: list[Timed], rttm: str) -> list[str]:
        found = turns(rttm)
        rate = error_rate()
        each = [rate(truth[file.stem], found[file.stem], uem=extent(file)) for file in files]
        seconds = sorted(run.seconds for run in runs)
        return [
            name,
            f"{median(seconds):.1f} ({seconds[0]:.1f} to {seconds[-1]:.1f})",
            f"{100 * abs(rate):.1f}",
            " ".join(f"{100 * one:.0f}" for one in each),
            " ".join(str(len(found[file.stem].labels())) for file in files),
            f"{max(run.peak_mb for run in runs):.0f}",
        ]

    counts = " ".join(str(len(truth[file.stem].labels())) for file in files)
    print(f"{', '.join(file.stem for file in files)}; median of {setting.runs}\n")
    table(
        ["Command", "Seconds", "Error, %", "For each file", f"Speakers (of {counts})", "Peak MB"],
        [
            row("Reprise", ours, reprise(home, "export", *files, "--format", "rttm").output),
            row("sherpa-onnx", theirs, theirs[0].output),
        ],
    )
    ratio = median(run.seconds for run in theirs) / median(run.seconds for run in ours)
    print(f"\nReprise is {ratio:.2f} times as fast.")


def grades(setting: Setting) -> None:
    """A line is right if its speaker truly talks in most of its words."""
    use_models(setting)
    home, files, truth = setting.new_home(), recordings(setting), true_turns(setting)
    reprise(home, "add", *files, "--only", "speech,speakers")
    lines: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for file in files:
        (found,) = turns(reprise(home, "export", file, "--format", "rttm").output).values()
        really = error_rate().optimal_mapping(truth[file.stem], found, uem=extent(file))
        document = json.loads(reprise(home, "export", file, "--format", "json").output)
        words = iter(document["transcript"]["words"])
        for line in document["speaker_transcript"].splitlines():
            opening, text = line.split(": ", 1)
            hits = []
            while text:
                word = next(words)
                text = text.removeprefix(word["text"]).lstrip()
                said = Segment(word["start_ns"] / 1e9, word["end_ns"] / 1e9 + 0.001)
                talking = truth[file.stem].crop(said).labels()
                hits.append(really.get(word["speaker"].replace(" ", "_")) in talking)
            lines[opening.split()[0]] += 1
            right[opening.split()[0]] += 2 * sum(hits) > len(hits)
    table(
        ["Grade", "Lines", "With the right speaker"],
        [
            [grade, str(lines[grade]), str(right[grade])]
            for grade in ("[high]", "[medium]", "[low]")
        ],
    )


def readers(setting: Setting) -> dict[str, list[bytes]]:
    clips: dict[str, list[bytes]] = defaultdict(list)
    for clip in sorted(setting.media.glob("librispeech/*.flac")):
        clips[clip.name.split("-")[0]].append(decode(clip))
    return clips


def interleaved(clips: list[list[bytes]], file: Path) -> Path:
    return Corpus(b"".join(b"".join(turn) for turn in zip(*clips, strict=True)), "").write(file)


def counts(setting: Setting) -> None:
    use_models(setting)
    home, clips = setting.new_home(), readers(setting)
    meeting = Corpus(decode(setting.media / MEETING), "")
    files = [
        interleaved(list(clips.values()), setting.scratch / "six-readers.wav"),
        *(interleaved([own], setting.scratch / f"reader-{who}.wav") for who, own in clips.items()),
        meeting.write(setting.scratch / "meeting-for-an-hour.wav", 3600),
    ]
    reprise(home, "add", *files, *ONLY)
    found = turns(reprise(home, "export", *files, "--format", "rttm").output)
    table(["Recording", "Speakers"], [[f.stem, str(len(found[f.stem].labels()))] for f in files])

    hour, once = found[files[-1].stem], true_turns(setting)[Path(MEETING).stem]
    length = len(meeting.pcm) / BYTES_PER_SECOND
    loops = [Segment(n * length, (n + 1) * length) for n in range(int(3600 / length))]
    truth = Annotation()
    for loop in loops:
        for turn, track, speaker in once.itertracks(yield_label=True):
            truth[Segment(loop.start + turn.start, loop.start + turn.end), track] = speaker
    heard = Counter(len(hour.crop(loop).labels()) for loop in loops)
    error = error_rate()(truth, hour, uem=Timeline(loops).support())
    print(f"\nLoops of the meeting, by speakers heard: {dict(heard)}. Error {100 * error:.1f}%.")


def voices(setting: Setting) -> None:
    """Three readers are named in one file. All six are in another, with other clips."""
    use_models(setting)
    home, clips = setting.new_home(), readers(setting)
    named = interleaved([own[:5] for own in clips.values()][::2], setting.scratch / "named.wav")
    other = interleaved([own[5:] for own in clips.values()], setting.scratch / "other.wav")
    reprise(home, "add", named, other, *ONLY)
    reprise(home, "speakers", named, *list(clips)[::2])
    found = json.loads(reprise(home, "speakers", other, "--json").output)["speakers"]
    table(
        ["Reader", "Named before", "Suggested"],
        [
            [who, "no" if n % 2 else "yes", "{name} ({score:.2f})".format(**each["suggestion"])]
            if "suggestion" in each
            else [who, "no" if n % 2 else "yes", ""]
            for n, (who, each) in enumerate(zip(clips, found, strict=True))
        ],
    )


def linking(setting: Setting) -> None:
    """Another `count` links again from the stored vectors, and computes nothing else."""
    use_models(setting)
    home, recipe = setting.new_home(), setting.scratch / "speakers.yaml"
    six = interleaved(list(readers(setting).values()), setting.scratch / "six.wav")
    both = Corpus(decode(setting.media / MEETING) + decode(six), "")
    recording = both.write(setting.scratch / "ten-hours.wav", 36_000)
    rows = []
    for work, count in (("All", ", count: 9"), ("Linking", ""), ("Linking, told", ", count: 10")):
        recipe.write_text(f"outputs: {{speakers: {{kind: diarize{count}}}}}")
        run = reprise(home, "add", recording, "--recipe", recipe)
        found = json.loads(reprise(home, "speakers", recording, "--json").output)["speakers"]
        rows.append([work, f"{run.seconds:.1f}", f"{run.peak_mb:.0f}", str(len(found))])
    table(["Ten hours, ten people", "Seconds", "Peak MB", "Speakers"], rows)
