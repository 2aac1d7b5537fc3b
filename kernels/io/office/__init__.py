"""Word files, workbooks and PDFs, as the lines and rows that plain files have. Each needs the extra `office`."""

import importlib
import logging
import warnings

from ...errors import InputError
from .document import Document

READERS = {"docx": "word", "xlsx": "workbook", "pdf": "pdf"}
INSTALLING = "install the extra with: pip install '.[office]' in the wordprobs folder"


def read_document(path: str, form: str, column: str | None) -> Document:
    try:
        reader = importlib.import_module(f".{READERS[form]}", __package__)
    except ImportError as error:
        raise InputError(f".{form} files need {error.name}; {INSTALLING}") from None
    logging.getLogger("pypdf").addHandler(logging.NullHandler())
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which do not concern us
            document: Document = reader.read(path, column)
            document.place_picture()
    except (InputError, OSError):
        raise
    except Exception:  # each library has many ways to refuse a file
        raise InputError(f"it is damaged, or is not a .{form} file") from None
    return document
