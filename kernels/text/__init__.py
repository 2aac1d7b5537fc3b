"""From a problem's text to a Reading."""

from .reader import read

__all__ = ["read"]
