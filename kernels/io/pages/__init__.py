"""Printable pages: one HTML file with nothing outside it."""
