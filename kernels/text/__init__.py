"""From a problem's text to a Reading."""

from .paths import path
from .reader import read

__all__ = ["path", "read"]
