"""Reads and writes Parquet and Arrow files for the C program, which runs this in a child process.

read PATH
    Describes the columns on standard output, waits for a request on standard input, and then writes one line of
    JSON for each row, with only the requested members. See reading.py.
write PATH
    Takes the program's own results as CSV, and writes the file to standard output.
write PATH PREFIX NAMES FILE...
    Takes the records of those files, with the named fields added. Those of Parquet and Arrow files are the reader's
    lines, whose row numbers join them to the user's columns. See writing.py.
"""

import importlib.util
import os
import sys
from typing import NoReturn


class _HidePandas:
    """pyarrow would import pandas just to ask whether a value is from there, which takes longer than a small run."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _fail(message: str) -> NoReturn:
    print(f"lanedoku: {message}", file=sys.stderr, flush=True)
    os._exit(2)  # pyarrow may still be reading ahead from the pipe.


def main() -> None:
    if not importlib.util.find_spec("pyarrow"):
        _fail("Parquet and Arrow files need pyarrow: pip install '.[parquet]'")
    sys.meta_path.insert(0, _HidePandas())
    import pyarrow as pa

    from . import reading, writing

    action, path, *arguments = sys.argv[1:]
    try:
        if action == "read":
            reading.read(path, sys.stdin.buffer, sys.stdout.buffer)
        else:
            writing.write(path, arguments, sys.stdin.buffer, sys.stdout.buffer)
        sys.stdout.flush()
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(2)  # The program has ended, and has said why.
    except (OSError, ValueError, KeyError, RecursionError, pa.ArrowException) as error:
        _fail(f"{path}: {error}")
