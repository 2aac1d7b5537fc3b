"""A folder that keeps what a long training has done, so that the same command goes on from there."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..jit.tape import Floats
from ..model.file import Model, load_model, round_as_saved, save_model, written_whole
from ..model.validation import require

_SEAL = "checkpoint.txt"


class Checkpoint:
    """With no folder it keeps nothing. Either way, training gives the same model."""

    def __init__(self, folder: str | os.PathLike[str] | None, inputs: Iterable[object]) -> None:
        """`inputs` are all that the networks depend on."""
        self.folder = None if folder is None else Path(folder)
        if self.folder is None:
            return
        seal = self.folder / _SEAL
        digest = hashlib.sha256("\n".join(map(ascii, inputs)).encode()).hexdigest().encode()
        try:
            self.folder.mkdir(exist_ok=True)
            if not any(self.folder.iterdir()):
                seal.write_bytes(digest)
            is_ours = seal.is_file() and seal.read_bytes() == digest
        except OSError as error:
            raise InputError(f"cannot use {self.folder} as a checkpoint: {error.strerror}") from None
        if not is_ours:
            fault = "a checkpoint of other rows or options" if seal.is_file() else "other files"
            raise InputError(f"{self.folder} holds {fault}; name a new or empty folder")

    def has(self, name: str) -> bool:
        return self.folder is not None and (self.folder / f"{name}.npz").exists()

    def finished(self, name: str, make: Callable[[], Model]) -> Model:
        """What was kept under the name, or else what `make` gives, rounded as a file rounds it."""
        path = self.folder and self.folder / f"{name}.npz"
        if path and self.has(name):
            return load_model(path)
        model = make()
        if path:
            save_model(model, path)
            path.with_suffix(".unfinished").unlink(missing_ok=True)
        round_as_saved(model.proofreader or model.engine or model.writer or model.network)
        return model

    def resume(self, name: str, arrays: Sequence[Floats], meaning: int) -> int:
        """Fill the arrays as they were after the last pass that was kept. Returns how many passes that makes.

        `meaning` is a hash of what their rows stand for.
        """
        path = self.folder and self.folder / f"{name}.unfinished"
        if not path or not path.exists():
            return 0
        try:
            with path.open("rb") as stream, np.load(stream) as kept:
                require(kept["meaning"] == meaning, "meaning")
                for k, array in enumerate(arrays):
                    np.copyto(array, kept[f"arr_{k}"])
                return int(kept["passes"])
        except Exception:  # zipfile and NumPy each have their own ways to refuse a file
            raise InputError(f"{path} is damaged, or is from other code or tables; delete it") from None

    def keep(self, name: str, arrays: Sequence[Floats], meaning: int, passes: int) -> None:
        if self.folder:
            named = {f"arr_{k}": array for k, array in enumerate(arrays)}
            written_whole(self.folder / f"{name}.unfinished", {"passes": passes, "meaning": meaning, **named})
