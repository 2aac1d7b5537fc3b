"""Unit look-ups that find nothing until the unit table exists."""

from . import units

unit_at = getattr(units, "unit_at", lambda words, i: None)
unit_named = getattr(units, "unit_named", lambda name: None)
