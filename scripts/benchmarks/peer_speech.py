"""faster-whisper at its fastest: int8, batched, greedy, told the language, and no word times."""

import os
import sys

# Its users do not have these, and it takes seconds to import them where it finds them.
sys.modules.update(torch=None, transformers=None)

from faster_whisper import BatchedInferencePipeline, WhisperModel  # noqa: E402

model_folder, *recordings = sys.argv[1:]
model = WhisperModel(model_folder, compute_type="int8", cpu_threads=len(os.sched_getaffinity(0)))
pipeline = BatchedInferencePipeline(model)
for recording in recordings:
    segments, _ = pipeline.transcribe(recording, language="en", beam_size=1, batch_size=8)
    print(" ".join(segment.text for segment in segments))
