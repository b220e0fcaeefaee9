"""Prints the milliseconds that `transformers` takes for a picture, at its best of three rounds."""

import sys
import time

import torch
import transformers
from PIL import Image

name, file, frames = sys.argv[1], sys.argv[2], int(sys.argv[3])
processor = transformers.AutoImageProcessor.from_pretrained(name)
architecture = transformers.AutoConfig.from_pretrained(name).architectures[0]
model = getattr(transformers, architecture).from_pretrained(name).eval()
photo = Image.open(file).convert("RGB")


def milliseconds(batch: int) -> float:
    start = time.perf_counter()
    with torch.inference_mode():
        for _ in range(frames // batch):
            model(**processor(images=[photo] * batch, return_tensors="pt"))
    return 1000 * (time.perf_counter() - start) / frames


print(min(map(milliseconds, (8, 1, 8))))
