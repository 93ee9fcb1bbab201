"""The entry point, which says what to do if the `hw` extra is missing."""

import sys
from collections.abc import Sequence


def main(argv: Sequence[str]) -> int:
    try:
        from hw.command import run
        from shutbox.errors import UserError
    except ModuleNotFoundError as error:
        return _refuse(f"{error.name} is not installed; run `python3 start.py hw` instead")
    try:
        return run(argv)
    except UserError as error:
        return _refuse(str(error))
    except OSError as error:
        return _refuse(f"{error.filename or 'the kit'}: {error.strerror}; check the folder")


def _refuse(reason: str) -> int:
    print(f"hw: {reason}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
