"""Immutable records that cost little to define and to copy.

`dataclass` takes a Pi Zero milliseconds for each class, and the first picture needs over a hundred.
Here every record shares its methods. To `fields`, `asdict` and the like they are still dataclasses.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")

__all__ = ["field", "frozen", "metadata", "replace"]


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(
    *, kw_only: bool = False, eq: bool = True, repr: bool = True
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, kw_only: bool = False, eq: bool = True, repr: bool = True) -> Any:
    def build(cls: Any) -> Any:
        # Half of the records are not used before the first picture, so most of the work can wait.
        body = dict(vars(cls))
        _Later(cls, "_shape", lambda: _Shape(cls, body, kw_only))
        for name in ("__match_args__", "__dataclass_fields__", "__dataclass_params__"):
            _Later(cls, name, partial(_as_in_a_dataclass, cls, name))
        for name, value in body.items():
            if type(value) is Field:
                setattr(cls, name, value.default)
        cls.__init__ = _init
        cls.__setattr__ = cls.__delattr__ = _refuse_change
        if eq:
            cls.__eq__, cls.__hash__ = _equals, _hash
        if repr:
            cls.__repr__ = _repr
        return cls

    return build if cls is None else build(cls)


if TYPE_CHECKING:  # mypy checks the field names only for the standard function
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """A copy with some fields changed. Cached properties are not copied."""
        names, old = record._shape.blank, record.__dict__
        copy = object.__new__(record.__class__)
        values = copy.__dict__
        values.update(old)
        # Counted in the copy, as another thread may cache a property in the original at any time.
        if len(values) != len(names):
            for cached in values.keys() - names:
                del values[cached]
        values.update(changes)
        if len(values) != len(names):
            raise TypeError(f"{type(record).__name__} has no field {set(changes) - set(names)}")
        return copy


def metadata(cls: Any) -> dict[str, Mapping[str, Any]]:
    """Each field's, by its name. This is quicker than `fields`."""
    declared = cls._shape.declared.items()
    return {name: getattr(each, "metadata", {}) for name, each in declared}


class _Shape:
    """A record's fields, those of its base first."""

    def __init__(self, cls: Any, body: dict[str, Any], kw_only: bool) -> None:
        base: _Shape | None = getattr(cls.__base__, "_shape", None)
        own = cls.__annotations__
        self.types: dict[str, Any] = {**base.types, **own} if base else own
        self.declared: dict[str, Any] = dict(base.declared) if base else {}  # a default or a Field
        self.declared.update((name, body.get(name, MISSING)) for name in own)
        self.positional: tuple[str, ...] = base.positional if base else ()
        if not kw_only:
            self.positional = tuple(dict.fromkeys((*self.positional, *own)))
        special = {name: each for name, each in self.declared.items() if isinstance(each, Field)}
        self.blank = self.declared | {name: each.default for name, each in special.items()}
        compared = [name for name in self.blank if name not in special or special[name].compare]
        self.compared = attrgetter("__class__", *compared)
        # The fields with no plain default, each with its factory if it has one.
        self.unfilled = [
            (name, special[name].default_factory if name in special else MISSING)
            for name, default in self.blank.items()
            if default is MISSING
        ]


class _Later:
    """An attribute of a class that is worked out when it is first asked for."""

    def __init__(self, cls: Any, name: str, work: Callable[[], Any]) -> None:
        self._job = cls, name, work
        setattr(cls, name, self)

    def __get__(self, *_: Any) -> Any:
        cls, name, work = self._job
        setattr(cls, name, value := work())
        return value


def _as_in_a_dataclass(cls: Any, attribute: str) -> Any:
    shape = cls._shape
    if attribute == "__match_args__":
        return shape.positional
    given = {name: each for name, each in shape.declared.items() if each is not MISSING}
    twin = type(cls.__name__, (), {**given, "__annotations__": shape.types, "__doc__": "-"})
    return getattr(dataclass(twin, init=False, repr=False, eq=False), attribute)


def _init(self: Any, /, *given: Any, **named: Any) -> None:
    shape, values = self._shape, self.__dict__
    values.update(shape.blank)
    if given:
        if len(given) > len(shape.positional):
            raise TypeError(f"{type(self).__name__} takes {len(shape.positional)} values at most")
        values.update(zip(shape.positional, given))  # noqa: B905 (the rest have defaults)
    if named:
        if given and (twice := named.keys() & shape.positional[: len(given)]):
            raise TypeError(f"{type(self).__name__} was given {twice} twice")
        values.update(named)
        if len(values) != len(shape.blank):
            raise TypeError(f"{type(self).__name__} has no field {named.keys() - shape.blank}")
    for name, factory in shape.unfilled:
        if values[name] is MISSING:
            if factory is MISSING:
                raise TypeError(f"{type(self).__name__} needs {name!r}")
            values[name] = factory()


def _refuse_change(self: Any, name: str, *_: Any) -> None:
    raise FrozenInstanceError(f"{type(self).__name__}.{name} can't be changed; use replace")


def _equals(self: Any, other: Any) -> Any:
    if other.__class__ is not self.__class__:
        return NotImplemented
    compared = self._shape.compared
    return self is other or compared(self) == compared(other)


def _hash(self: Any) -> int:
    return hash(self._shape.compared(self))


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
