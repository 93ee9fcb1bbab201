"""What the build hands over: the image, the bundle, and the files that describe them."""

import gzip
import json
import shutil
import tomllib
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from image import base, bundle, card, python, system
from image.host import REPO, BuildError, put, scratch, sha256, step

LARGEST_IMAGE = 400_000_000
IMAGER_DEVICES = {
    "Raspberry Pi 4": "pi4-64bit", "Raspberry Pi 3": "pi3-64bit",
    "Raspberry Pi Zero 2 W": "pi3-64bit",
}  # fmt: skip


def new_version() -> str:
    """With the time, since two builds of one release may hold different Debian packages."""
    release = tomllib.loads((REPO / "pyproject.toml").read_text())["project"]["version"]
    return f"{release}-{datetime.now(UTC):%Y%m%d.%H%M%S}"


def make_slot(
    version: str, keys: Path, target: Path, change: Callable[[Path], None] | None = None
) -> None:
    """`change` may alter the shutbox layer's files before they are packed."""
    with scratch() as work:
        system.fill(root := work / "root", version, bundle.certificate(keys))
        python.add_environment(root)
        if change:
            change(root)
        system.set_owners(root)
        card.make_slot(root, target)


def build(out: Path, keys: Path, url: str | None = None) -> Path:
    """Returns the compressed image."""
    version = new_version()
    bundle.certificate(keys)
    out.mkdir(parents=True, exist_ok=True)
    image, update, listing, manifest = (
        out / f"shutbox-{version}.{ending}"
        for ending in ("img.gz", "raucb", "packages.txt", "rpi-imager-manifest")
    )
    packages = (base.layer() / "packages").read_text().splitlines() + python.packages()
    with scratch() as work:
        slot, raw = work / "slot.img", work / "card.img"
        with step("Packing the system"):
            make_slot(version, keys, slot)
        with step("Signing the update"):
            bundle.make(slot, version, keys, update)
        with step("Packing the card"):
            card.make_card(slot, raw)
            with raw.open("rb") as plain, gzip.open(image, "wb", compresslevel=1) as packed:
                shutil.copyfileobj(plain, packed, 1 << 20)
        put(manifest, json.dumps(imager_manifest(version, raw, image, url), indent=2) + "\n")
    if (size := image.stat().st_size) > LARGEST_IMAGE:
        raise BuildError(f"{image} has {size:,} bytes, which is over {LARGEST_IMAGE:,}")
    put(listing, "\n".join(sorted(packages)) + "\n")
    sums = [f"{sha256(path)}  {path.name}\n" for path in (image, update, listing, manifest)]
    put(out / f"shutbox-{version}.sha256", "".join(sums))
    return image


def imager_manifest(version: str, raw: Path, image: Path, url: str | None) -> dict[str, object]:
    entry = {
        "name": f"shutbox {version}",
        "description": "A Shut the Box referee. Switch on and play; set the rest up by phone.",
        "icon": "",
        "url": f"{url.rstrip('/')}/{image.name}" if url else image.resolve().as_uri(),
        "release_date": f"{datetime.now(UTC):%Y-%m-%d}",
        "extract_size": raw.stat().st_size,
        "extract_sha256": sha256(raw),
        "image_download_size": image.stat().st_size,
        "image_download_sha256": sha256(image),
        "devices": sorted(set(IMAGER_DEVICES.values())),
        "init_format": "none",  # Imager then asks for no user, password or Wi-Fi
    }
    devices = [
        {"name": name, "description": name, "tags": [tag], "matching_type": "exclusive"}
        for name, tag in IMAGER_DEVICES.items()
    ]
    return {"imager": {"devices": devices}, "os_list": [entry]}
