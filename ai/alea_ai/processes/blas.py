"""The solvers' matrices are small, and on a busy machine threads make them many times slower."""

import os

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


def prefer_one_thread() -> None:
    """For this process, unless its user chose otherwise. Call it before NumPy is imported."""
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
