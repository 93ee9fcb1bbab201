"""Putting a file in place so that a power cut leaves the old one or the new, and never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def sync(path: Path, access: int = os.O_RDWR) -> None:
    handle = os.open(path, access)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and some mounts won't sync one
        sync(folder, os.O_RDONLY)


def publish(draft: Path, path: Path) -> None:
    sync(draft)
    draft.replace(path)
    sync_folder(path.parent)


@contextmanager
def replacing(path: Path, text: str, mode: int = 0o600) -> Iterator[Path]:
    """Gives a draft with this text, to check or to give away. It is published unless that fails."""
    draft = path.with_name(f".{path.name}.draft")  # hidden, as some folders are read whole
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode, exist_ok=False)
        draft.write_text(text, "utf-8")
        yield draft
        publish(draft, path)
    finally:
        draft.unlink(missing_ok=True)
