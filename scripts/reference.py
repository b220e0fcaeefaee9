#!/usr/bin/env python3
"""Freezes what `transformers` computes, for the tests of shared/inference.

Run it from the project's root. It needs ffmpeg, and `pip install torch transformers pillow`.
REPRISE_TEST_MEDIA names the folder that holds photos/, as it does for the tests.
An argument names a folder of publisher/name/ models to use instead of the hub.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import (
    AutoImageProcessor,
    AutoModel,
    AutoModelForImageClassification,
    AutoTokenizer,
    CLIPConfig,
    CLIPImageProcessor,
    CLIPModel,
    DetrConfig,
    DetrForObjectDetection,
    ResNetConfig,
    WhisperFeatureExtractor,
    WhisperForConditionalGeneration,
    pipeline,
)
from transformers.utils import cached_file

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
NAMING_TEXTS = [
    "In the winter of 1912, Margaret Holloway rowed out from Aberdeen to the Norwegian trawler.",
    "🐐 The Red Cross and Siemens opened an office in São Paulo, said Dr. Okonkwo-Baptiste.",
    "nobody is named here",
    " ".join(["Every evening Tom climbed the steps of the tower on Orkney."] * 6),
]
MOOD_TEXTS = [
    "What a wonderful evening, thank you all!",
    "The café was CLOSED again, and nobody apologised. 🐐",
    "It is not as bad as I had feared.",
    TEXTS[2],
]
PHOTOS = ["chelsea.png", "coffee.png", "astronaut.png"]
DETR_SIZE = {"shortest_edge": 480, "longest_edge": 799}
CLIP_TEXTS = ["a red boat", "a goat on a boat on a lake"]
TIMM_TO_TRANSFORMERS = [
    (r"model\.conv1\.", "model.embedder.embedder.convolution."),
    (r"model\.bn1\.", "model.embedder.embedder.normalization."),
    (r"layer(\d)\.", lambda match: f"encoder.stages.{int(match[1]) - 1}.layers."),
    (r"\.conv(\d)\.", lambda match: f".layer.{int(match[1]) - 1}.convolution."),
    (r"\.bn(\d)\.", lambda match: f".layer.{int(match[1]) - 1}.normalization."),
    (r"downsample\.0", "shortcut.convolution"),
    (r"downsample\.1", "shortcut.normalization"),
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
    return {"texts": TEXTS, "vectors": [unit(mean) for mean in means]}


def named_entities(name: str) -> dict[str, object]:
    tagger = pipeline("token-classification", location(name), aggregation_strategy="first")
    found = [
        [
            {
                "text": text[one["start"] : one["end"]],
                "label": one["entity_group"],
                "score": round(float(one["score"]), 4),
            }
            for one in tagger(text)
        ]
        for text in NAMING_TEXTS
    ]
    return {"texts": NAMING_TEXTS, "names": found}


def moods(name: str) -> dict[str, object]:
    judge = pipeline("text-classification", location(name))
    odds = [
        judge.model(**judge.tokenizer(text, return_tensors="pt")).logits[0].softmax(0)
        for text in MOOD_TEXTS
    ]
    labels = list(judge.model.config.id2label.values())
    return {"texts": MOOD_TEXTS, "labels": labels, "odds": list(map(rounded, odds))}


def pattern() -> Image.Image:
    """The picture that the tests draw too."""
    y, x = np.mgrid[:300, :410]
    channels = [x * y // 64, (x // 40 + y // 25) % 2 * 200, x + 2 * y]
    return Image.fromarray((np.stack(channels, -1) % 256).astype(np.uint8))


def photos() -> dict[str, Image.Image]:
    folder = Path(os.environ["REPRISE_TEST_MEDIA"], "photos")
    return {name: Image.open(folder / name).convert("RGB") for name in PHOTOS}


def unit(vector: torch.Tensor) -> list[float]:
    return rounded(vector / vector.norm())


def looks(name: str) -> dict[str, object]:
    model = AutoModel.from_pretrained(location(name))
    processor = AutoImageProcessor.from_pretrained(location(name))
    pictures = {"pattern": pattern(), **photos()}
    outputs = model(**processor(list(pictures.values()), return_tensors="pt")).pooler_output
    return {"vectors": dict(zip(pictures, map(unit, outputs), strict=True))}


def labels(name: str) -> dict[str, object]:
    model = AutoModelForImageClassification.from_pretrained(location(name))
    processor = AutoImageProcessor.from_pretrained(location(name))
    best = {}
    for file, photo in photos().items():
        score, label = model(**processor(photo, return_tensors="pt")).logits[0].softmax(0).max(0)
        best[file] = {"text": model.config.id2label[label.item()], "score": round(score.item(), 4)}
    return {"best": best}


def load_detr(name: str) -> DetrForObjectDetection:
    """On the ResNet of `transformers`, which saves installing timm and torchvision."""
    settings = json.loads(Path(cached_file(location(name), "config.json")).read_text())
    del settings["backbone"]
    config = DetrConfig(**settings, backbone_config=ResNetConfig(out_features=["stage4"]))
    weights = {}
    for key, tensor in load_file(cached_file(location(name), "model.safetensors")).items():
        for old, new in TIMM_TO_TRANSFORMERS:
            key = re.sub(old, new, key)
        weights[key] = tensor
    with tempfile.TemporaryDirectory() as folder:
        save_file(weights, Path(folder, "model.safetensors"))
        model, report = DetrForObjectDetection.from_pretrained(
            folder, config=config, output_loading_info=True
        )
    assert not report["missing_keys"], report
    return model


def objects(name: str) -> dict[str, object]:
    model = load_detr(name)
    processor = AutoImageProcessor.from_pretrained(location(name), size=DETR_SIZE)
    found = {}
    for file, photo in photos().items():
        outputs = model(**processor(photo, return_tensors="pt"))
        result = processor.post_process_object_detection(outputs, threshold=0.5)[0]
        found[file] = [
            {
                "text": model.config.id2label[label.item()],
                "score": round(score.item(), 4),
                "box": dict(zip(("left", "top", "right", "bottom"), rounded(box), strict=True)),
            }
            for label, score, box in zip(
                result["labels"], result["scores"], result["boxes"].clamp(0, 1), strict=True
            )
        ]
    return {"found": found}


def clip(name: str) -> dict[str, object]:
    """Saves a small CLIP with random weights beside the references, and runs that."""
    folder = TARGET / name
    words = sorted({word for text in CLIP_TEXTS for word in text.split()})
    ids = {word: i for i, word in enumerate(["?", *words, "<start>", "<end>"])}
    tokenizer = Tokenizer(models.WordLevel(ids, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<start> $A <end>", special_tokens=list(ids.items())[-2:]
    )
    half = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2}
    half["num_attention_heads"] = 2
    markers = {"bos_token_id": ids["<start>"], "eos_token_id": ids["<end>"]}
    config = CLIPConfig(
        text_config={**half, **markers, "vocab_size": len(ids), "max_position_embeddings": 16},
        vision_config={**half, "image_size": 32, "patch_size": 8, "hidden_act": "gelu"},
        projection_dim=24,
    )
    torch.manual_seed(1)
    model = CLIPModel(config).eval()
    # Fresh norms and biases are ones and zeros, which would hide a mix-up.
    for parameter in model.parameters():
        parameter.add_(torch.randn_like(parameter) * 0.15)
    model.half().save_pretrained(folder)
    processor = CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=32)
    processor.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    pixels = processor(pattern(), return_tensors="pt")
    outputs = [
        model.float()(input_ids=torch.tensor([tokenizer.encode(text).ids]), **pixels)
        for text in CLIP_TEXTS
    ]
    return {
        "picture": unit(outputs[0].image_embeds[0]),
        "texts": CLIP_TEXTS,
        "vectors": [unit(output.text_embeds[0]) for output in outputs],
    }


def main() -> None:
    TARGET.mkdir(parents=True, exist_ok=True)
    torch.set_grad_enabled(False)
    for names, compute in (
        (SPEECH_MODELS, speech),
        (TEXT_MODELS, vectors),
        (["dslim/bert-base-NER"], named_entities),
        (["distilbert/distilbert-base-uncased-finetuned-sst-2-english"], moods),
        (["facebook/dinov2-small"], looks),
        (["microsoft/resnet-50", "google/vit-base-patch16-224"], labels),
        (["facebook/detr-resnet-50"], objects),
        (["random/clip"], clip),
    ):
        for name in names:
            text = json.dumps(compute(name), separators=(",", ":"))
            (TARGET / f"{Path(name).name}.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
