"""sherpa-onnx on the same two models, at the threshold that suits these recordings best."""

import os
import sys
from pathlib import Path

import sherpa_onnx
import soundfile

models, *recordings = map(Path, sys.argv[1:])
threads = len(os.sched_getaffinity(0))
segmenter = models / "csukuangfj/sherpa-onnx-pyannote-segmentation-3-0/model.onnx"
encoder = next(models.glob("csukuangfj/speaker-embedding-models/*campplus_sv_zh_en*.onnx"))
diarizer = sherpa_onnx.OfflineSpeakerDiarization(
    sherpa_onnx.OfflineSpeakerDiarizationConfig(
        segmentation=sherpa_onnx.OfflineSpeakerSegmentationModelConfig(
            pyannote=sherpa_onnx.OfflineSpeakerSegmentationPyannoteModelConfig(str(segmenter)),
            num_threads=threads,
        ),
        embedding=sherpa_onnx.SpeakerEmbeddingExtractorConfig(str(encoder), num_threads=threads),
        clustering=sherpa_onnx.FastClusteringConfig(threshold=0.4),
    )
)
for recording in recordings:
    samples, _ = soundfile.read(recording, dtype="float32")
    for turn in diarizer.process(samples).sort_by_start_time():
        times = f"{turn.start:.3f} {turn.duration:.3f}"
        print(f"SPEAKER {recording.stem} 1 {times} <NA> <NA> {turn.speaker} <NA> <NA>")
