import copy
import dataclasses
import pickle
import sys
from dataclasses import FrozenInstanceError, asdict
from functools import cached_property
from itertools import count
from pprint import pformat

import pytest

from shutbox.frozen import field, frozen, replace


@frozen
class Throw:
    faces: tuple[int, ...]
    seat: int = 1
    notes: dict = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def total(self):
        return sum(self.faces)


@frozen(kw_only=True)
class Named(Throw):
    name: str


def test_it_behaves_as_a_frozen_dataclass_does():
    throw = Throw((3, 5), notes={"a": 1})
    assert throw == Throw((3, 5), 1) != Throw((3, 5), 2)
    assert hash(throw) == hash(Throw((3, 5)))
    assert repr(throw) == "Throw(faces=(3, 5), seat=1)"
    assert asdict(Throw((1,))) == {"faces": (1,), "seat": 1, "notes": {}}
    assert Throw((1,)).notes is not Throw((1,)).notes
    assert Named((3, 5), name="Ann") != throw
    with pytest.raises(FrozenInstanceError):
        throw.seat = 2


def test_the_standard_library_takes_it_for_a_dataclass():
    named = Named((3, 5), name="Ann")
    assert [each.name for each in dataclasses.fields(Throw)] == ["faces", "seat", "notes"]
    assert dataclasses.fields(named)[3].type is str
    assert dataclasses.replace(named, seat=2) == Named((3, 5), 2, name="Ann")
    assert pformat(named, width=1) == repr(named)
    assert copy.deepcopy(named) == pickle.loads(pickle.dumps(named)) == named


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Throw(),
        lambda: Throw(sat=2),
        lambda: Throw((1,), faces=(2,)),
        lambda: Named((1,), 1, {}, "Ann"),
        lambda: replace(Throw((1,)), sat=2),
    ],
)
def test_a_wrong_argument_is_refused(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_a_copy_works_its_cached_values_out_again():
    throw = Throw((3, 5))
    assert (throw.total, replace(throw, faces=(1, 1)).total, throw.faces) == (8, 2, (3, 5))


def test_a_property_that_another_thread_caches_in_mid_copy_is_left_behind():
    @frozen
    class Square:
        side: int

        @cached_property
        def area(self):
            return self.side**2

    def copy_with_an_interruption(before_step):
        """The profiler stands for the other thread, at each call in turn."""
        square, steps = Square(2), count()
        sys.setprofile(lambda *_: next(steps) == before_step and square.area)
        try:
            return replace(square, side=3)
        finally:
            sys.setprofile(None)

    assert {copy_with_an_interruption(step).area for step in range(30)} == {9}
