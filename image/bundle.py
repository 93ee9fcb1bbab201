"""Update bundles, and the builder's key that signs them."""

import os
from pathlib import Path

from image.host import REPO, BuildError, put, run, scratch

COMPATIBLE = "shutbox-arm64"
KEYS = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "shutbox-image"
MANIFEST = """\
[update]
compatible={compatible}
version={version}

[bundle]
format=verity

[image.system]
filename=slot.img
"""


def certificate(keys: Path) -> Path:
    """The certificate in that folder. The first use makes it, and its key."""
    key, public = keys / "key.pem", keys / "certificate.pem"
    if keys.resolve().is_relative_to(REPO):
        raise BuildError(f"{keys} is in the repository; keep the key outside it")
    if key.exists() != public.exists():
        missing = public if key.exists() else key
        raise BuildError(f"{missing} is missing; restore it, as your boxes trust no other key")
    if not key.exists():
        keys.mkdir(mode=0o700, parents=True, exist_ok=True)
        run("openssl", "req", "-x509", "-newkey", "rsa:3072", "-noenc", "-days", "36500",
            "-subj", "/CN=shutbox updates", "-keyout", key, "-out", public)  # fmt: skip
        print(f"Made a signing key. Back up {keys}: boxes take updates signed by it alone.")
    return public


def make(slot: Path, version: str, keys: Path, target: Path, compatible: str = COMPATIBLE) -> None:
    with scratch() as content:
        run("cp", slot, content / "slot.img")
        put(content / "manifest.raucm", MANIFEST.format(compatible=compatible, version=version))
        target.unlink(missing_ok=True)
        # The slot is compressed already.
        run("rauc", "bundle", "--cert", certificate(keys), "--key", keys / "key.pem",
            "--mksquashfs-args=-noD -noF", content, target)  # fmt: skip
