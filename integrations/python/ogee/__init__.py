"""Vectorised activation kernels."""
