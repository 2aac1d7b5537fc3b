"""From a problem's text to a Reading."""

from .layout import part_texts
from .paths import path
from .reader import read

__all__ = ["part_texts", "path", "read"]
