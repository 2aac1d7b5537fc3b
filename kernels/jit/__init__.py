"""Numba kernels: arrays in, arrays out, no English."""
