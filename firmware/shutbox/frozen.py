"""Immutable records that cost little to define and to copy.

`dataclass(frozen=True)` compiles six methods for each class, which was most of our import time.
Here every record shares its methods, and `__init__` is compiled when it is first called.
The records are still dataclasses, so `field`, `fields` and `asdict` work on them.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")

__all__ = ["field", "frozen", "replace"]


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(
    *, kw_only: bool = False, eq: bool = True, repr: bool = True
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, kw_only: bool = False, eq: bool = True, repr: bool = True) -> Any:
    def build(cls: Any) -> Any:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out, slowly
        cls = dataclass(cls, init=False, repr=False, eq=False, kw_only=kw_only)
        compared = (each.name for each in fields(cls) if each.compare)
        cls._compared = attrgetter("__class__", *compared)
        cls.__init__ = _init_on_first_call(cls)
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
        names, old = record.__dataclass_fields__, record.__dict__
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


def _init_on_first_call(cls: Any) -> Callable[..., None]:
    def first_init(self: Any, /, *arguments: Any, **named: Any) -> None:
        cls.__init__ = _compile_init(cls)
        cls.__init__(self, *arguments, **named)

    return first_init


def _compile_init(cls: Any) -> Any:
    scope: dict[str, Any] = {"_missing": MISSING}
    positional: list[str] = ["_self"]
    named: list[str] = []
    body = ["_values = _self.__dict__"]
    for each in fields(cls):
        name = parameter = value = each.name
        if each.default_factory is not MISSING:
            scope[f"_new_{name}"] = each.default_factory
            parameter, value = (
                f"{name}=_missing",
                f"_new_{name}() if {name} is _missing else {name}",
            )
        elif each.default is not MISSING:
            scope[f"_default_{name}"] = each.default
            parameter = f"{name}=_default_{name}"
        (named if each.kw_only else positional).append(parameter)
        body.append(f"_values[{name!r}] = {value}")
    parameters = ", ".join([*positional, "*", *named] if named else positional)
    exec(f"def {cls.__name__}({parameters}): {'; '.join(body)}", scope)
    return scope[cls.__name__]


def _refuse_change(self: Any, name: str, *_: Any) -> None:
    raise FrozenInstanceError(f"{type(self).__name__}.{name} can't be changed; use replace")


def _equals(self: Any, other: Any) -> Any:
    if other.__class__ is not self.__class__:
        return NotImplemented
    return self is other or self._compared(self) == self._compared(other)


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
