"""package.py KIND...: packs what was built in the current folder, with the licences of all that it holds."""

import base64
import hashlib
import io
import re
import stat
import sys
import tarfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import tomllib

Files = dict[str, bytes]

SOURCE = Path(__file__).parents[1]
HEADER = SOURCE / "include" / "lanedoku.h"
VERSION = re.findall(r'define LANEDOKU_VERSION "(.+)"', HEADER.read_text())[0]

# These are the Debian packages whose code is in each build. Those that were built from source are found in `sources`.
WINDOWS_PACKAGES = ["libz-mingw-w64-dev", "mingw-w64-common", "gcc-mingw-w64-base"]
LINUX_PACKAGES = ["zlib1g-dev", "libzstd-dev", "liblzma-dev", "libjansson-dev", "libexpat1-dev", "libgomp1", "libc6"]
WEB_PACKAGES = ["wasi-libc", "libclang-rt-dev-wasm32"]


def licences(packages: list[str]) -> Files:
    found = {path.parts[1].rpartition("-")[0]: path for path in Path("sources").glob("*/debian/copyright")}
    found |= {name: Path("/usr/share/doc", name, "copyright") for name in packages}
    found["xxhash"] = Path("licences/xxhash.txt")
    # Debian's notices only point to the text of a common licence.
    notices = b"".join(path.read_bytes() for path in found.values())
    found |= {path.name: path for path in Path("/usr/share/common-licenses").iterdir() if bytes(path) in notices}
    others = {f"licences/{name}.txt": path.read_bytes() for name, path in sorted(found.items())}
    return {"LICENSE": (SOURCE / "LICENSE").read_bytes(), **others}


def read(*paths: Path | str) -> Files:
    return {Path(path).name: Path(path).read_bytes() for path in paths}


def mode_of(content: bytes) -> int:
    return 0o755 if content.startswith(b"\x7fELF") else 0o644


def pack_zip(name: str, files: Files) -> str:
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path, time.localtime()[:6])
            entry.external_attr = (stat.S_IFREG | mode_of(content)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


def pack_tar(folder: str, files: Files) -> str:
    with tarfile.open(f"{folder}.tar.gz", "w:gz") as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(f"{folder}/{path}")
            entry.size, entry.mode, entry.mtime = len(content), mode_of(content), int(time.time())
            archive.addfile(entry, io.BytesIO(content))
    return f"{folder}.tar.gz"


def wheel_description(tag: str) -> Files:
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
        "WHEEL": ["Wheel-Version: 1.0", "Generator: lanedoku", "Root-Is-Purelib: false", f"Tag: {tag}"],
        "entry_points.txt": ["[console_scripts]", *(f"{name} = {call}" for name, call in project["scripts"].items())],
    }
    return {name: "\n".join([*lines, ""]).encode() for name, lines in about.items()}


def pack_wheel(platform: str, binaries: Files, packages: list[str]) -> str:
    tag, folder = f"py3-none-{platform}", f"lanedoku-{VERSION}.dist-info"
    root = SOURCE / "src/python/lanedoku"
    package = {str(path.relative_to(root)): path.read_bytes() for path in [*root.rglob("*.py"), root / "py.typed"]}
    files = {f"lanedoku/{name}": content for name, content in (package | binaries).items()}
    files |= {f"{folder}/{name}": content for name, content in (wheel_description(tag) | licences(packages)).items()}
    hashes = {path: base64.urlsafe_b64encode(hashlib.sha256(content).digest()) for path, content in files.items()}
    record = [f"{path},sha256={hashes[path].decode().rstrip('=')},{len(files[path])}\n" for path in files]
    files[f"{folder}/RECORD"] = "".join([*record, f"{folder}/RECORD,,\n"]).encode()
    return pack_zip(f"lanedoku-{VERSION}-{tag}.whl", files)


def windows() -> str:
    files = read("lanedoku.exe", "liblanedoku.dll", "liblanedoku.dll.a", HEADER)
    return pack_zip(f"lanedoku-{VERSION}-windows-x86_64.zip", files | licences(WINDOWS_PACKAGES))


def windows_wheel() -> str:
    return pack_wheel("win_amd64", read("lanedoku.exe", "liblanedoku.dll"), WINDOWS_PACKAGES)


def linux() -> str:
    files = read("lanedoku", "share/lanedoku.1", SOURCE / "README.md")
    for folder in ("docs", "corpora"):
        files |= {f"{folder}/{name}": content for name, content in read(*(SOURCE / folder).iterdir()).items()}
    return pack_tar(f"lanedoku-{VERSION}-linux-x86_64", files | licences(LINUX_PACKAGES))


def linux_wheel() -> str:
    return pack_wheel("linux_x86_64", read("lanedoku", "liblanedoku.so"), LINUX_PACKAGES)


def web() -> str:
    files = read(*filter(Path.is_file, Path("../web").iterdir()))
    return pack_tar(f"lanedoku-{VERSION}-web", files | licences(WEB_PACKAGES))


KINDS: dict[str, Callable[[], str]] = {
    "windows": windows,
    "windows-wheel": windows_wheel,
    "linux": linux,
    "linux-wheel": linux_wheel,
    "web": web,
}

if __name__ == "__main__":
    for kind in sys.argv[1:]:
        print(Path(KINDS[kind]()).resolve())
