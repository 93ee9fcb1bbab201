"""Sets shutbox up in .venv, beside this file, and starts it. It needs only Python.

python3 start.py            play in a browser
python3 start.py play       play in this terminal
python3 start.py test       run the tests
python3 start.py hw         generate the hardware kit
python3 start.py image      build the card image (on Debian, with sudo)
python3 start.py COMMAND    any other shutbox command, such as odds or replay
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {
    "sim": "web",
    "web": "web",
    "venue": "venue",
    "league": "venue",
    "test": "dev",
    "hw": "hw",
}
OLDEST_PYTHON = (3, 11)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("shutbox needs Python 3.11 or later; get it from python.org")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["sim", *arguments]
    command, *rest = arguments
    set_up(EXTRAS.get(command, ""))
    if command == "test":
        os.chdir(ROOT)
        return run("pytest", "-n", "auto", *rest)
    if command in ("hw", "image"):
        os.environ["PYTHONPATH"] = str(ROOT)
        return run(command, *rest)
    return run("shutbox", command, *rest)


def set_up(extra: str) -> None:
    """Installs again only when the project's requirements, or its place, have changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'core'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv; this is done once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and PYTHON.with_name(f"pip{PYTHON.suffix}").exists()):
        fix = "on Debian or Ubuntu, run `sudo apt install python3-venv`"
        step([sys.executable, "-m", "venv", "--clear", str(VENV)], f"could not make .venv; {fix}")
    project = f".[{extra}]" if extra else "."
    # The newest cbor2 would need Rust where it has no wheel, as on 32-bit ARM and Intel Macs.
    options = ["--prefer-binary", "--disable-pip-version-check"]
    install = [str(PYTHON), "-m", "pip", "install", *options, "-e", project]
    step(install, "pip failed; check the network, or delete .venv, and try again")
    # pip compiles the libraries but not a project in place, and Python may be told not to.
    step([str(PYTHON), "-m", "compileall", "-q", "firmware"], "the firmware would not compile")
    stamp.write_text(wanted)


def step(command: list[str], failure: str) -> None:
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout[-2000:] + done.stderr[-4000:])
        sys.exit(failure)


def run(module: str, *arguments: str) -> int:
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":  # so that Ctrl-C and SIGTERM reach the program itself
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
