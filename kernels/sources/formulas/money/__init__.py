"""Percents, prices and the time value of money. See docs/money.md."""
