"""Packs the Windows build in the current folder as a zip and as a wheel."""

import base64
import hashlib
import re
import zipfile
from pathlib import Path

import tomllib

SOURCE = Path(__file__).parents[1]
HEADER = SOURCE / "include" / "lanedoku.h"
VERSION = re.findall(r'define LANEDOKU_VERSION "(.+)"', HEADER.read_text())[0]
BINARIES = {name: Path(name).read_bytes() for name in ("lanedoku.exe", "liblanedoku.dll")}


def licences() -> dict[str, bytes]:
    """Our own, and those of the libraries that are linked in."""
    found = {path.parts[1].rpartition("-")[0]: path for path in Path("sources").glob("*/debian/copyright")}
    found |= {name: Path("/usr/share/doc", name, "copyright") for name in ("libz-mingw-w64-dev", "mingw-w64-common")}
    others = {f"licences/{name}.txt": path.read_bytes() for name, path in found.items() if path.exists()}
    return {"LICENSE": (SOURCE / "LICENSE").read_bytes(), **others}


def pack(name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    print(Path(name).resolve())


def wheel_files() -> dict[str, bytes]:
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text())["project"]
    metadata = [
        "Metadata-Version: 2.1",
        "Name: lanedoku",
        f"Version: {VERSION}",
        f"Summary: {project['description']}",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {need}" for need in project["dependencies"]),
    ]
    for extra, needs in project["optional-dependencies"].items():
        metadata += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs)]
    about = {
        "METADATA": metadata,
        "WHEEL": ["Wheel-Version: 1.0", "Generator: lanedoku", "Root-Is-Purelib: false", "Tag: py3-none-win_amd64"],
        "entry_points.txt": ["[console_scripts]", *(f"{name} = {call}" for name, call in project["scripts"].items())],
    }
    package = {path.name: path.read_bytes() for path in (SOURCE / "src/python/lanedoku").iterdir() if path.is_file()}
    folder = f"lanedoku-{VERSION}.dist-info"
    files = {f"lanedoku/{name}": content for name, content in (package | BINARIES).items()}
    files |= {f"{folder}/{name}": "\n".join([*lines, ""]).encode() for name, lines in about.items()}
    files |= {f"{folder}/{name}": content for name, content in licences().items()}
    hashes = {path: base64.urlsafe_b64encode(hashlib.sha256(content).digest()) for path, content in files.items()}
    record = [f"{path},sha256={hashes[path].decode().rstrip('=')},{len(files[path])}\n" for path in files]
    return files | {f"{folder}/RECORD": "".join([*record, f"{folder}/RECORD,,\n"]).encode()}


if __name__ == "__main__":
    for_programmers = {"liblanedoku.dll.a": Path("liblanedoku.dll.a").read_bytes(), "lanedoku.h": HEADER.read_bytes()}
    pack(f"lanedoku-{VERSION}-windows-x86_64.zip", BINARIES | for_programmers | licences())
    pack(f"lanedoku-{VERSION}-py3-none-win_amd64.whl", wheel_files())
