"""Builds the card image and the update bundle. It needs Debian, root and the network."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from image import bundle, host, release


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="sudo python3 start.py image", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default=host.REPO / "dist", help="where the files go (default: dist)")
    add("--keys", type=Path, default=bundle.KEYS, help="the signing key's folder (%(default)s)")
    add("--url", help="the web folder that will hold the image, for Raspberry Pi Imager")
    add("--fresh", action="store_true", help="fetch today's packages, not the last build's")
    options = parser.parse_args(arguments)
    if not shutil.which("apt-get"):
        parser.error("it needs Debian 12 or later, which may be in a virtual machine")
    if os.geteuid():
        parser.error("the image's files belong to root; run it again with sudo")
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    os.umask(0o022)
    if options.fresh:
        shutil.rmtree(host.CACHE, ignore_errors=True)
    try:
        host.install_tools()
        image = release.build(options.out.resolve(), options.keys.resolve(), options.url)
    except (host.BuildError, OSError) as error:
        print(f"The image was not built: {error}", file=sys.stderr)
        return 1
    print(f"{image}: {image.stat().st_size / 1e6:.0f} MB. The update bundle is beside it.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
