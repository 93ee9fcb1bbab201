from functools import cache
from importlib.util import find_spec

import pytest

EXTRA = ("ezdxf", "magpylib", "manifold3d", "reportlab", "schemdraw", "shapely", "trimesh")
MISSING = [name for name in EXTRA if not find_spec(name)]
SIZES = [(9, 3), (12, 4)]


class Skipped(pytest.Module):
    def collect(self):
        pytest.skip(
            f"the hardware kit needs the hw extra: run `python3 start.py hw` once (no {MISSING[0]})"
        )


def pytest_pycollect_makemodule(module_path, parent):
    return Skipped.from_parent(parent, path=module_path) if MISSING else None


@cache
def _design(tiles, thickness):
    from hw.box import solids
    from hw.box.dimensions import Dimensions

    d = Dimensions(tiles=tiles, thickness=thickness)
    return d, [solids.body(part) for part in solids.parts(d)]


@pytest.fixture(params=SIZES, ids=lambda size: f"{size[0]} tiles, {size[1]} mm")
def design(request):
    """A box's dimensions, and every part of it as a solid."""
    return _design(*request.param)


@pytest.fixture
def default_design():
    return _design(9, 3)
