"""A recipe whose models cost next to nothing, which leaves the engine and the decoding."""

import json
from pathlib import Path

from harness import Setting

RECIPE = """
outputs:
  loud: {kind: classify, model: bench/loud}
  colour: {kind: classify, model: bench/colour}
"""
FLOAT = 1
INTS = 7


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, value: int | str | bytes) -> bytes:
    """One field of a Protocol Buffers message. The numbers are those of onnx.proto."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    body = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(body)) + body


def tensor(name: str, shape: list[int]) -> bytes:
    sizes = b"".join(field(1, field(1, size)) for size in shape)
    return field(1, name) + field(2, field(1, field(1, FLOAT) + field(2, sizes)))


def bundle(folder: Path, shape: list[int], axes: list[int], config: dict[str, object]) -> None:
    """A classifier whose scores are the largest values of its input along some axes."""
    along = field(1, "axes") + field(20, INTS) + b"".join(field(8, axis) for axis in axes)
    node = field(1, "in") + field(2, "out") + field(4, "ReduceMax") + field(5, along)
    kept = [1 if axis in axes else size for axis, size in enumerate(shape)]
    graph = field(1, node) + field(2, "peak")
    graph += field(11, tensor("in", shape)) + field(12, tensor("out", kept))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.onnx").write_bytes(field(1, 8) + field(7, graph) + field(8, field(2, 13)))
    common = {"model_type": "onnx_classifier", "activation": "sigmoid"}
    (folder / "config.json").write_text(json.dumps(common | config))


def add(setting: Setting, source: Path) -> tuple[list[str], dict[str, str]]:
    """The command and the variables that add a source to a new library."""
    models = setting.scratch / "cheap"
    sound = {"input": "waveform", "labels": ["loud"], "rate": 16_000, "longest_seconds": 30}
    bundle(models / "bench/loud", [1, 480_000], [1], sound)
    pixels = {"input": "pixels", "labels": ["red", "green", "blue"], "size": 32}
    pixels |= {"mean": [0, 0, 0], "deviation": [1, 1, 1]}
    bundle(models / "bench/colour", [1, 3, 32, 32], [2, 3], pixels)
    recipe = models / "recipe.yaml"
    recipe.write_text(RECIPE)
    variables = {
        "REPRISE_HOME": str(setting.new_home()),
        "REPRISE_MODEL_PATH": str(models),
        "REPRISE_MODELS": str(setting.scratch / "cheap-cache"),
    }
    return ["./reprise", "add", str(source), "--recipe", str(recipe), "--json"], variables
