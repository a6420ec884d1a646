"""The C program that comes with the package, and the `lanedoku` command that starts it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def bundled(*names: str) -> Path:
    """An editable install keeps the built files in another folder than the source, and lists both as the package's."""
    paths = (Path(folder, name) for folder in sys.modules[__name__.partition(".")[0]].__path__ for name in names)
    if path := next(filter(Path.is_file, paths), None):
        return path
    raise ImportError(f"{names[0]} is missing from the lanedoku package; install it with pip")


def _program() -> str:
    return str(bundled("lanedoku", "lanedoku.exe"))


def _environment() -> dict[str, str]:
    """The program runs this interpreter to read and write Parquet and Arrow."""
    return {**os.environ, "LANEDOKU_PYTHON": sys.executable}


def main() -> None:
    if os.name == "nt":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call([_program(), *sys.argv[1:]], env=_environment()))
    import signal

    # Python ignores these, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execve(_program(), ["lanedoku", *sys.argv[1:]], _environment())


def run(arguments: Sequence[str], worst_status: int) -> tuple[bytes, list[str]]:
    """The program's output and its messages."""
    done = subprocess.run([_program(), *arguments], capture_output=True, env=_environment())
    messages = [line.removeprefix("lanedoku: ") for line in done.stderr.decode(errors="replace").splitlines()]
    if not 0 <= done.returncode <= worst_status:
        raise ValueError("\n".join(messages) or f"the lanedoku program ended with status {done.returncode}")
    return done.stdout, messages
