"""The firmware and its libraries, as a virtual environment that is ready to run."""

import hashlib
import shutil
import sys
import tomllib
from pathlib import Path

from image import base
from image.host import CACHE, REPO, cached, link, put, run

PYTHON = "3.13"
PLACE = "/opt/shutbox/current"
EXTRAS = ("gpiod", "web", "venue")
FROM_DEBIAN = ("PIL", "[pP]illow*", "*cbor2*", "bin")  # as with the installer

COMMAND = f"""#!{PLACE}/bin/python
import sys

from shutbox.cli import main

sys.exit(main())
"""
COMPILE = """
import py_compile, sys
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
for line in sys.stdin:
    py_compile.compile(*line.rstrip("\\n").split("\\t"), doraise=True, invalidation_mode=mode)
"""


def requirements() -> list[str]:
    project = tomllib.loads((REPO / "pyproject.toml").read_text())["project"]
    extras = [name for extra in EXTRAS for name in project["optional-dependencies"][extra]]
    return [name for name in project["dependencies"] + extras if not name.startswith("shutbox")]


def libraries() -> Path:
    def make(folder: Path) -> None:
        platforms = ["2014", *(f"_2_{glibc}" for glibc in range(17, 42))]
        run(
            sys.executable, "-m", "pip", "install", "--target", folder, "--no-compile",
            "--only-binary=:all:", f"--python-version={PYTHON}",
            *(f"--platform=manylinux{name}_aarch64" for name in platforms), *requirements(),
        )  # fmt: skip
        for path in [path for pattern in FROM_DEBIAN for path in folder.glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    return cached("libraries", [PYTHON, requirements()], make)


def packages() -> list[str]:
    names = (path.name.removesuffix(".dist-info") for path in libraries().glob("*.dist-info"))
    return ["pypi:{} {}".format(*name.split("-", 1)) for name in names]


def add_environment(root: Path) -> None:
    place = root / PLACE.lstrip("/")
    site = place / f"lib/python{PYTHON}/site-packages"
    shutil.copytree(libraries(), site)
    shutil.copytree(
        REPO / "firmware/shutbox", site / "shutbox", ignore=shutil.ignore_patterns("__pycache__")
    )
    put(place / "pyvenv.cfg", "home = /usr/bin\ninclude-system-site-packages = true\n")
    link(place / "bin/python", "/usr/bin/python3")
    put(place / "bin/shutbox", COMMAND, 0o755)
    compile_all(site, root)


def compile_all(folder: Path, root: Path) -> None:
    """The root is read-only, so a module without bytecode would be compiled at every start.

    Only the image's own Python can do it, under emulation, so each result is kept.
    """
    store = CACHE / f"bytecode-{PYTHON}"
    store.mkdir(exist_ok=True)
    copies, jobs = {}, []
    for source in folder.rglob("*.py"):
        name = f"/{source.relative_to(root)}"
        kept = store / hashlib.sha256(name.encode() + source.read_bytes()).hexdigest()
        tag = f"cpython-{PYTHON.replace('.', '')}"
        copies[source.parent / f"__pycache__/{source.stem}.{tag}.pyc"] = kept
        if not kept.exists():
            jobs.append(f"{source}\t{kept}\t{name}\n")
    if jobs:
        system = base.layer() / "root"
        run("qemu-aarch64", "-cpu", "cortex-a53", "-L", system, system / "usr/bin/python3",
            "-I", "-S", "-B", "-c", COMPILE, stdin="".join(jobs).encode())  # fmt: skip
    for target, kept in copies.items():
        put(target, kept.read_bytes())
