"""Where `alea` and `python -m alea_tui` start. It imports nothing slow until Ctrl+C is caught."""

import gc
import sys


def main() -> int:
    # Starting makes many objects and no garbage, and looking for some would add a tenth to it.
    gc.set_threshold(100_000)
    try:
        from alea_tui import cli

        return cli.main()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    # `python -m` puts the working folder first, where an author's files could hide a library.
    if not sys.flags.safe_path:
        del sys.path[0]
    sys.exit(main())
