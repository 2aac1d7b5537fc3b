"""The model, and its file. docs/model-file.md gives the format."""

import json
import os
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelError
from ..jit.tape import Floats
from ..jit.templates import Inventory
from ..sources.registry import PROPOSERS
from ..tables import DATA
from .features import FeatureSet, FeatureTemplate
from .lessons import Gate, Lesson
from .network import Network
from .ranker import Ranker
from .validation import check_arrays, require

FORMAT = 1
BUNDLED = "bundled"
FINAL = "all"
MOST_BYTES = 1 << 27
MOST_FEATURE_TEMPLATES = 1000


@dataclass
class Model:
    network: Network
    rankers: dict[str, Ranker]  # for the pool as it stands after a proposer, and under FINAL for the whole pool
    proposers: tuple[str, ...]
    seed: int
    lessons: tuple[Lesson, ...] = ()


def quantised(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    """One byte a weight, and a scale for each row."""
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True) / 127, 1e-12).astype(np.float32)
    return np.rint(rows / scales).astype(np.int8), scales


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Whole or not at all, and over nothing but another model."""
    check_replaceable(path)
    network = model.network
    header = {
        "name": "wordprobs",
        "format": FORMAT,
        "seed": model.seed,
        "hash_bits": 31,
        "proposers": model.proposers,
        "without": sorted(network.without),
        "features": network.features.templates,
        "rankers": {stage: ranker.weights for stage, ranker in model.rankers.items()},
        "lessons": [{"bias": one.gate.bias, "trust": one.trust, "spare": one.spare} for one in model.lessons],
    }
    arrays = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8), **_arrays(network)}
    for k, lesson in enumerate(model.lessons):
        own = {"gate_keys": lesson.gate.keys, "gate_weights": lesson.gate.weights, **_arrays(lesson.network)}
        arrays.update({f"lesson{k}.{name}": array for name, array in own.items()})
    try:
        with tempfile.TemporaryDirectory(dir=Path(path).parent, prefix=".wordprobs-") as folder:
            draft = Path(folder, "model.npz")
            np.savez(draft, **arrays)
            draft.replace(path)
    except OSError as error:
        raise ModelError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def check_replaceable(path: str | os.PathLike[str]) -> None:
    """Raises ModelError if writing here would destroy anything but a model, of whichever version."""
    target = Path(path)
    if not target.exists() or (target.is_file() and (not target.stat().st_size or _is_model(target))):
        return
    raise ModelError(f"will not replace {target}, which is not a wordprobs model; name another file to write")


def _is_model(path: Path) -> bool:
    try:
        with path.open("rb") as stream, _opened(stream) as archive:
            return bool(_header(archive))
    except Exception:  # as in _read
        return False


def _opened(stream: BinaryIO) -> Any:
    require(sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) <= MOST_BYTES, "size")
    return np.lib.npyio.NpzFile(stream)


def _header(archive: Any) -> dict[str, Any]:
    header: dict[str, Any] = json.loads(archive["header"].tobytes())
    require(header["name"] == "wordprobs", "name")
    return header


def _arrays(network: Network) -> dict[str, Any]:
    weights, scales = quantised(network.weights)
    own = {"keys": network.keys, "seen": network.seen, "frequencies": network.frequencies}
    return {"weights": weights, "scales": scales, **own, **network.inventory._asdict()}


def load_model(path: str | os.PathLike[str]) -> Model:
    """Raises ModelError, before any kernel can read an array that is out of range."""
    name = os.fspath(path)
    try:
        with open(DATA / "model.npz" if name == BUNDLED else name, "rb") as stream:
            return _read(stream, name)
    except OSError as error:
        raise ModelError(f"cannot read the model {name}: {error.strerror or 'it is damaged'}") from None


def _read(stream: BinaryIO, name: str) -> Model:
    try:
        with _opened(stream) as archive:
            header = _header(archive)
            if header["format"] > FORMAT or not set(header["proposers"]) <= set(PROPOSERS):
                raise ModelError(f"the model {name} was made by a newer version; upgrade wordprobs to open it")
            require(header["format"] == FORMAT, "format")
            return _model(header, dict(archive))
    except zipfile.BadZipFile:
        raise ModelError(f"{name} is not a wordprobs model, or is damaged or cut short") from None
    except ModelError:
        raise
    except Exception as error:  # zipfile, zlib, json and NumPy each have their own ways to refuse a file
        raise ModelError(f"{name} is not a wordprobs model, or is damaged ({str(error)[:80]})") from None


def _model(header: dict[str, Any], arrays: dict[str, Any]) -> Model:
    rankers = {stage: Ranker(weights) for stage, weights in header["rankers"].items()}
    require(FINAL in rankers and all(sum(map(abs, one.weights.values())) < 1e6 for one in rankers.values()), "rankers")
    require(header["proposers"], "proposers")
    require(len(header["features"]) <= MOST_FEATURE_TEMPLATES, "features")
    features, without = FeatureSet([FeatureTemplate(*row) for row in header["features"]]), frozenset(header["without"])

    def network(own: dict[str, Any]) -> Network:
        check_arrays(own)
        inventory = Inventory(*(own[field] for field in Inventory._fields))
        return Network(
            own["weights"] * own["scales"], own["keys"], features, without, inventory, own["seen"], own["frequencies"]
        )

    lessons = []
    for k, entry in enumerate(header["lessons"]):
        own = {
            name.removeprefix(f"lesson{k}."): array for name, array in arrays.items() if name.startswith(f"lesson{k}.")
        }
        gate = Gate(own["gate_keys"].astype(np.int32), own["gate_weights"].astype(np.float32), float(entry["bias"]))
        require(gate.keys.shape == gate.weights.shape and np.isfinite([*gate.weights, gate.bias]).all(), "gate")
        require(0 <= entry["trust"] <= 1, "trust")
        lessons.append(Lesson(network(own), gate, float(entry["trust"]), int(entry["spare"])))
    return Model(network(arrays), rankers, tuple(header["proposers"]), int(header["seed"]), tuple(lessons))
