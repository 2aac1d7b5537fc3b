"""Percents, prices and the time value of money. See docs/money.md."""

from .reader import read_money

__all__ = ["read_money"]
