"""Compiled kernels on disk.

Numba's own cache fails at import when it finds no folder to write to, ignores a good cache in a read-only folder,
raises or crashes on a damaged file, and misses a change to a kernel that another file's kernel calls. This one reads
from every folder that it trusts, writes to the first that it can, and takes anything doubtful for a miss.
"""

import contextlib
import functools
import hashlib
import logging
import os
import pickle
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_LOG = logging.getLogger("wordprobs.compile")
_SIBLING_IMPORT = re.compile(rb"^from \.(\w+) import", re.MULTILINE)
_SEAL_BYTES = hashlib.sha256().digest_size
_OPTIONS = Path(__file__).with_name("__init__.py")  # how every kernel is compiled


class KernelCache(NullCache):
    """One file for each signature, CPU and Python. It opens with a hash of its bytes, source and options."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._source = Path(function.__code__.co_filename)
        self._name = f"{self._source.stem}.{function.__name__}"
        self._module = function.__module__

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's cache refreshes the whole context here, a quarter of the start-up time; compiled code needs only this.
        rtsys.initialize(target_context)
        name = self._file_name(sig, target_context.codegen())
        for folder in _folders(self._source):
            try:
                content = (folder / name).read_bytes()
            except OSError:
                continue
            seal, payload = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
            if seal == self._seal(payload):
                return CompileResult._rebuild(target_context, *pickle.loads(payload))
        _LOG.info("compiling %s", self._name)
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # such code holds addresses that are good in this process only
            return
        payload = dumps(cres._reduce())
        name = self._file_name(sig, cres.codegen)
        for folder in _folders(self._source):
            with contextlib.suppress(OSError):
                _write_whole(folder / name, self._seal(payload) + payload)
                return
        _LOG.warning("no folder can hold the compiled kernels; set NUMBA_CACHE_DIR to one that can be written")

    def _file_name(self, sig: Any, codegen: Any) -> str:
        target = repr((self._module, str(sig), codegen.magic_tuple(), sys.implementation.cache_tag))
        return f"{self._name}.{hashlib.sha256(target.encode()).hexdigest()[:16]}.kernel"

    def _seal(self, payload: bytes) -> bytes:
        sources = _source_hash(_OPTIONS) + _source_hash(self._source)
        return hashlib.sha256(numba.__version__.encode() + sources + payload).digest()


@functools.cache
def _source_hash(path: Path) -> bytes:
    """Of a file and of those beside it that it imports, whose kernels and constants are compiled into its own."""
    source = path.read_bytes()
    siblings = (path.with_name(f"{name.decode()}.py") for name in _SIBLING_IMPORT.findall(source))
    return hashlib.sha256(source + b"".join(map(_source_hash, siblings))).digest()


def _folders(source: Path) -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "wordprobs")
    yield source.parent / "__pycache__"
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    if user_cache.is_absolute() and os.path.isdir(user_cache.parent):
        yield user_cache / "wordprobs"
    if private := _private_temp_folder():
        yield private


def _private_temp_folder() -> Path | None:
    """Cached files are run as code, so a folder in the shared temp folder must be this user's and closed to others."""
    user = os.getuid() if hasattr(os, "getuid") else None  # Windows gives each user a temp folder
    try:
        folder = Path(tempfile.gettempdir(), f"wordprobs-{user}")
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return None
    return folder if user is None or (status.st_uid == user and not status.st_mode & 0o077) else None


def _write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.urandom(8).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
