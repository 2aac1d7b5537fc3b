"""The model, and its file. docs/model-file.md gives the format."""

import io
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
from ..jit.matrix import aligned_copy
from ..jit.tape import Floats
from ..jit.templates import Inventory
from ..sources.registry import PROPOSERS, RETIRED
from ..tables import DATA
from .engine import Engine
from .features import FeatureSet, FeatureTemplate
from .format1 import migrate
from .lessons import Gate, Lesson
from .network import Network
from .proofreader import Proofreader
from .ranker import FINAL, Ranker
from .retired import with_engine
from .token_network import TokenNetwork
from .validation import check_array, check_arrays, check_engine, check_proofreader, check_writer, require
from .writer import Repertoire, Writer

FORMAT = 2
BUNDLED = "bundled"
MOST_BYTES = 1 << 27
MOST_FEATURE_TEMPLATES = 1000
_SCALES = "_scales"


@dataclass
class Model:
    network: Network
    rankers: dict[str, Ranker]  # under FINAL, and perhaps UNRULED
    proposers: tuple[str, ...]
    seed: int
    lessons: tuple[Lesson, ...] = ()
    writer: Writer | None = None  # without one, `steps` proposes nothing
    engine: Engine | None = None  # nor `engine` without this
    proofreader: Proofreader | None = None


def quantised(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    """One byte a weight, and a scale for each row."""
    scales = np.maximum(np.abs(rows).max(axis=-1, keepdims=True) / 127, 1e-12).astype(np.float32)
    return np.rint(rows / scales).astype(np.int8), scales


def round_as_saved(*networks: Network | TokenNetwork | None) -> None:
    for table in (table for network in networks if network for table in (network.weights, network.matrices)):
        table[:] = np.multiply(*quantised(table))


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
        "writer": _writer_header(model.writer),
        "engine": model.engine and {"constants": model.engine.constants},
        "lessons": [
            {"bias": one.gate.bias, "trust": one.trust, "spare": one.spare, "shown": sorted(one.shown)}
            | {"writer": _writer_header(one.writer)}
            for one in model.lessons
        ],
    }
    arrays = {
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        **_arrays(network, model.writer, model.engine, model.proofreader),
    }
    for k, one in enumerate(model.lessons):
        own = {"gate_keys": one.gate.keys, "gate_weights": one.gate.weights, **_arrays(one.network, one.writer)}
        arrays.update({f"lesson{k}.{name}": array for name, array in own.items()})
    written_whole(path, arrays)


def written_whole(path: str | os.PathLike[str], arrays: dict[str, Any]) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=Path(path).parent, prefix=".wordprobs-") as folder:
            draft = Path(folder, "model.npz")
            with zipfile.ZipFile(draft, "w") as archive:
                for name, array in arrays.items():
                    archive.writestr(zipfile.ZipInfo(f"{name}.npy"), *_member(np.asarray(array)))
            draft.replace(path)
    except OSError as error:
        raise ModelError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def _member(array: NDArray[Any]) -> tuple[bytes, int]:
    """And how to store it. Weights hardly shrink, and would only be slower to load."""
    stream = io.BytesIO()
    np.save(stream, array, allow_pickle=False)
    return stream.getvalue(), zipfile.ZIP_DEFLATED if array.dtype in (np.int32, np.uint8) else zipfile.ZIP_STORED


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


def _writer_header(writer: Writer | None) -> dict[str, Any] | None:
    return {"features": writer.features is not None, **writer.repertoire._asdict()} if writer else None


def _arrays(network: Network, *others: TokenNetwork | None) -> dict[str, Any]:
    arrays = {"seen": network.seen, "frequencies": network.frequencies, **network.inventory._asdict()}
    for prefix, own in zip(("", "writer.", "engine.", "proofreader."), (network, *others), strict=False):
        if own:
            arrays[f"{prefix}keys"] = own.keys
            for name, table in (("weights", own.weights), ("matrices", own.matrices)):
                arrays[prefix + name], arrays[prefix + name + _SCALES] = quantised(table)
    return arrays


def _in_floats(arrays: dict[str, Any]) -> None:
    for name in [name for name in arrays if name.endswith(_SCALES)]:
        steps, scales = arrays[name.removesuffix(_SCALES)], arrays.pop(name)
        check_array(name, scales, np.float32, (*steps.shape[:-1], 1), 0, 1)
        require(steps.dtype == np.int8, name)
        arrays[name.removesuffix(_SCALES)] = steps * scales


def _under(prefix: str, arrays: dict[str, Any]) -> dict[str, Any]:
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}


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
            if header["format"] > FORMAT or not set(header["proposers"]) <= {*PROPOSERS, *RETIRED}:
                raise ModelError(f"the model {name} was made by a newer version; upgrade wordprobs to open it")
            require(header["format"] in (1, FORMAT), "format")
            arrays = dict(archive)
            if header["format"] == 1:
                migrate(header, arrays)
            _in_floats(arrays)
            return with_engine(_model(header, arrays), lambda: load_model(BUNDLED))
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
        tables = aligned_copy(own["weights"]), aligned_copy(own["matrices"])
        return Network(*tables, own["keys"], features, without, inventory, own["seen"], own["frequencies"])

    def writer(entry: dict[str, Any], within: dict[str, Any]) -> Writer | None:
        if not (told := entry.get("writer")):
            return None
        own, lists = _under("writer.", within), (tuple(told.get(name, ())) for name in ("constants", "words", "units"))
        repertoire = Repertoire(told["steps"], told["full"], *lists)
        check_writer(own, repertoire)
        tables = aligned_copy(own["weights"]), aligned_copy(own["matrices"])
        return Writer(
            *tables, own["keys"], features if told["features"] else None, "implied" not in without, repertoire
        )

    lessons = []
    for k, entry in enumerate(header["lessons"]):
        own = _under(f"lesson{k}.", arrays)
        gate = Gate(own["gate_keys"].astype(np.int32), own["gate_weights"].astype(np.float32), float(entry["bias"]))
        require(gate.keys.shape == gate.weights.shape and np.isfinite([*gate.weights, gate.bias]).all(), "gate")
        require(0 <= entry["trust"] <= 1, "trust")
        terms = float(entry["trust"]), int(entry["spare"]), frozenset(entry["shown"])
        lessons.append(Lesson(network(own), gate, *terms, writer(entry, own)))
    proposers, seed = tuple(header["proposers"]), int(header["seed"])
    return Model(
        network(arrays),
        rankers,
        proposers,
        seed,
        tuple(lessons),
        writer(header, arrays),
        _engine(header, arrays),
        _proofreader(arrays),
    )


def _proofreader(arrays: dict[str, Any]) -> Proofreader | None:
    if not (own := _under("proofreader.", arrays)):
        return None
    check_proofreader(own)
    return Proofreader(aligned_copy(own["weights"]), aligned_copy(own["matrices"]), own["keys"])


def _engine(header: dict[str, Any], arrays: dict[str, Any]) -> Engine | None:
    if not header.get("engine"):
        return None
    own, constants = _under("engine.", arrays), tuple(header["engine"]["constants"])
    check_engine(own, constants)
    return Engine(aligned_copy(own["weights"]), aligned_copy(own["matrices"]), own["keys"], constants)
