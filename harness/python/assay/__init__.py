"""Checks and times tensor kernels, with no tolerance to pick."""
