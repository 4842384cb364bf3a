"""Keeps BLAS to one thread. On a busy machine, more make our small matrices far slower."""

import os

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


def prefer_one_thread() -> None:
    """Keeps this process's BLAS to one thread, unless its user chose otherwise.

    Call it before NumPy is imported.
    """
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
