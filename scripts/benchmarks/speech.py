"""Speech: against faster-whisper, in several languages, and at two lengths."""

import json
import sys
import threading
from pathlib import Path
from statistics import median

import jiwer
from corpus import BYTES_PER_SECOND, Corpus, read_speech
from harness import Setting, Timed, reprise, table, timed
from whisper_normalizer.basic import BasicTextNormalizer
from whisper_normalizer.english import EnglishTextNormalizer

CLIPS = 200
QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"}


def peer_model(model: str) -> Path:
    folder = Path(sys.prefix, "models", model)
    if not (folder / "model.bin").exists():
        convert = ["ct2-transformers-converter", "--model", model, "--quantization", "int8"]
        files = ["--copy_files", "tokenizer.json", "preprocessor_config.json"]
        timed([*convert, *files, "--force", "--output_dir", str(folder)], QUIET)
    return folder


def peer(setting: Setting, *recordings: Path) -> list[str]:
    script = Path(__file__).with_name("peer_speech.py")
    return [sys.executable, *map(str, (script, peer_model(setting.model), *recordings))]


def race(setting: Setting) -> None:
    corpus = read_speech(setting.media)
    recording = corpus.write(setting.scratch / "joined.wav")
    peer_command = peer(setting, recording)
    ours: list[Timed] = []
    theirs: list[Timed] = []
    for _ in range(setting.runs):
        home = setting.new_home()
        ours.append(reprise(home, "add", recording, *setting.speech_only()))
        theirs.append(timed(peer_command, QUIET | {"HF_HUB_OFFLINE": "1"}))

    normal = EnglishTextNormalizer()

    def row(name: str, runs: list[Timed], text: str) -> list[str]:
        seconds = sorted(run.seconds for run in runs)
        return [
            name,
            f"{median(seconds):.1f} ({seconds[0]:.1f} to {seconds[-1]:.1f})",
            f"{100 * jiwer.wer(normal(corpus.truth), normal(text)):.2f}",
            f"{max(run.peak_mb for run in runs):.0f}",
        ]

    print(f"{len(corpus.pcm) / BYTES_PER_SECOND:.0f} s of speech, median of {setting.runs}\n")
    table(
        ["Command", "Seconds", "Word errors, %", "Peak MB"],
        [
            row("Reprise, with word times", ours, reprise(home, "export", recording).output),
            row("faster-whisper, without", theirs, theirs[0].output),
        ],
    )
    ratio = median(run.seconds for run in theirs) / median(run.seconds for run in ours)
    print(f"\nReprise is {ratio:.2f} times as fast.")


def clips(setting: Setting) -> None:
    """Each clip has bytes of its own, or Reprise would compute nothing for it."""
    pcm = read_speech(setting.media).pcm
    folder = setting.scratch / "clips"
    folder.mkdir()
    files = [
        Corpus(pcm[3 * index * BYTES_PER_SECOND :], "").write(folder / f"{index}.wav", 5)
        for index in range(CLIPS)
    ]
    ours = reprise(setting.new_home(), "add", folder, *setting.speech_only()).seconds
    theirs = timed(peer(setting, *files), QUIET | {"HF_HUB_OFFLINE": "1"}).seconds
    rows = [["Reprise", f"{ours:.1f}"], ["faster-whisper, in one process", f"{theirs:.1f}"]]
    table([f"{CLIPS} clips of 5 s", "Seconds"], rows)
    print(f"\nReprise is {theirs / ours:.2f} times as fast.")


def languages(setting: Setting) -> None:
    home = setting.new_home()
    clips = sorted(c for c in (setting.media / "fleurs").iterdir() if c.suffix != ".txt")
    reprise(home, "add", *clips, *setting.speech_only())
    documents = reprise(home, "export", *clips, "--format", "json").output.splitlines()
    normal = BasicTextNormalizer()
    results: dict[str, list[tuple[str, str, str]]] = {}
    for clip, document in zip(clips, documents, strict=True):
        transcript = json.loads(document)["transcript"]
        found = "+".join(sorted({span["language"] for span in transcript["spans"]}))
        spoken = "zh and en" if "mix" in clip.name else clip.name[7:9]
        truth = normal(clip.with_suffix(".txt").read_text())
        results.setdefault(spoken, []).append((found, truth, normal(transcript["text"])))
    rows = []
    for spoken, clips_in_it in results.items():
        found, truths, texts = zip(*clips_in_it, strict=True)
        errors = jiwer.cer(*(["".join(t.split()) for t in side] for side in (truths, texts)))
        rows.append([spoken, " ".join(found), f"{100 * errors:.1f}"])
    table(["Spoken", "Found, for each clip", "Character errors, %"], rows)


def watch_checkpoints(home: Path, sizes: dict[str, int], stop: threading.Event) -> None:
    """Publication drops checkpoints, so they are measured while the command runs."""
    while not stop.wait(0.1):
        try:
            for file in home.glob("store/documents/*/*/*checkpoint*"):
                if file.name not in sizes:
                    sizes[file.name] = file.stat().st_size
        except FileNotFoundError:
            continue


def hourly(setting: Setting, recording: Path, hours: float) -> tuple[float, float, float]:
    home = setting.new_home()
    sizes: dict[str, int] = {}
    stop = threading.Event()
    watcher = threading.Thread(target=watch_checkpoints, args=(home, sizes, stop), daemon=True)
    watcher.start()
    run = reprise(home, "add", recording)
    stop.set()
    watcher.join()
    return run.seconds / hours, sum(sizes.values()) / hours / 1000, run.peak_mb


def length(setting: Setting) -> None:
    corpus = read_speech(setting.media)
    files = {each: corpus.write(setting.scratch / f"{each}.wav", each * 60) for each in (18, 180)}
    # Fetches the text model, which is not timed.
    reprise(setting.new_home(), "add", "samples/lighthouse.ogg")
    rounds = [
        {minutes: hourly(setting, file, minutes / 60) for minutes, file in files.items()}
        for _ in range(setting.runs)
    ]
    rows = []
    for minutes in files:
        seconds, kilobytes, peaks = zip(*(each[minutes] for each in rounds), strict=True)
        spread = f"{median(seconds):.1f} ({min(seconds):.1f} to {max(seconds):.1f})"
        rows.append([str(minutes), spread, f"{median(kilobytes):.0f}", f"{max(peaks):.0f}"])
    table(["Minutes", "Seconds an hour", "Checkpoint kB an hour", "Peak MB"], rows)
