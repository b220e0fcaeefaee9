#!/usr/bin/env python3
"""Freezes what `transformers` computes, for the tests of shared/inference.

Run it from the project's root. It needs ffmpeg, and `pip install torch transformers`.
An argument names a folder of publisher/name/ models to use instead of the hub.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch
from transformers import (
    AutoModel,
    AutoTokenizer,
    WhisperFeatureExtractor,
    WhisperForConditionalGeneration,
)

TARGET = Path("shared/inference/src/test/resources/reference")
SAMPLE_RATE = 16_000
SPEECH_SECONDS = 29
SPEECH_MODELS = ["openai/whisper-tiny", "openai/whisper-base", "openai/whisper-small"]
TEXT_MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
]
TEXTS = [
    "Who rescued the sailors?",
    "Die Fähre legt um halb fünf ab. 灯台は花崗岩でできている。🐐",
    " ".join(["Every evening the keeper climbed two hundred steps to light the lamp."] * 7),
]


def location(name: str) -> str:
    return str(Path(sys.argv[1], name)) if len(sys.argv) > 1 else name


def rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 4) for value in values.tolist()]


def sample() -> np.ndarray:
    command = f"ffmpeg -v error -i samples/lighthouse.ogg -ac 1 -ar {SAMPLE_RATE} -f f32le -"
    sound = subprocess.run(command.split(), capture_output=True, check=True).stdout
    return np.frombuffer(sound, np.float32)[: SPEECH_SECONDS * SAMPLE_RATE]


def speech(name: str) -> dict[str, object]:
    """A greedy transcript's tokens, each one's probability, and when each word starts."""
    model = WhisperForConditionalGeneration.from_pretrained(
        location(name), attn_implementation="eager"
    )
    tokenizer = AutoTokenizer.from_pretrained(location(name))
    inputs = WhisperFeatureExtractor()(
        sample(), sampling_rate=SAMPLE_RATE, return_tensors="pt", return_attention_mask=True
    )
    result = model.generate(
        **inputs, language="en", return_token_timestamps=True, return_dict_in_generate=True
    )
    tokens = result["sequences"][0]
    logits = model(inputs.input_features, decoder_input_ids=tokens[None, :-1]).logits[0]
    odds = logits.softmax(-1).gather(1, tokens[1:, None])[:, 0]
    # transformers gives the time at which each token ends.
    starts = result["token_timestamps"][0].roll(1)
    words = [
        {"text": text, "start_seconds": start}
        for token, start in zip(tokens.tolist(), rounded(starts), strict=True)
        if (text := tokenizer.decode([token])).startswith(" ")
    ]
    return {"tokens": tokens.tolist(), "odds": rounded(odds), "words": words}


def vectors(name: str) -> dict[str, object]:
    model = AutoModel.from_pretrained(location(name))
    tokenizer = AutoTokenizer.from_pretrained(location(name))
    means = [
        model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0) for text in TEXTS
    ]
    return {"texts": TEXTS, "vectors": [rounded(mean / mean.norm()) for mean in means]}


def main() -> None:
    TARGET.mkdir(parents=True, exist_ok=True)
    torch.set_grad_enabled(False)
    for names, compute in ((SPEECH_MODELS, speech), (TEXT_MODELS, vectors)):
        for name in names:
            text = json.dumps(compute(name), separators=(",", ":"))
            (TARGET / f"{Path(name).name}.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
