import os
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1]
BUILD = Path(os.environ.get("LANEDOKU_BUILD", SOURCE / "build")).resolve()


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a scratch folder that has the corpora, with the programs on the PATH."""
    (tmp_path / "corpora").symlink_to(SOURCE / "corpora")
    (tmp_path / "build").symlink_to(BUILD)
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "LANEDOKU_PYTHON": sys.executable}

    def run(script):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-ec", script],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, f"{script}\n{done.stderr}"
        return done.stdout

    return run
