"""`typing.NamedTuple`, without compiling each field's annotation and each record's constructor.

For all of our records, that work took a fifth of a small check.
"""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING

__all__ = ["NamedTuple"]

if TYPE_CHECKING:
    from typing import NamedTuple
else:
    _make = tuple.__new__

    class _Record(tuple):
        __slots__ = ()

        def _replace(self, /, **changes):
            made = _make(type(self), map(changes.pop, self._fields, self))
            if changes:
                raise ValueError(f"Got unexpected field names: {list(changes)!r}")
            return made

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __repr__(self):
            fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
            return f"{type(self).__name__}({fields})"

        def __reduce_ex__(self, _):
            """A module holds thousands of records. This way, loading them runs no Python code."""
            return _make, (type(self), (*self,))

        @classmethod
        def _make(cls, values):
            return cls(*values)

        __replace__ = _replace

    @cache
    def _template(size):
        """Records of one size differ only in their names, so they can share what was compiled."""
        return namedtuple("Template", [f"field{n}" for n in range(size)])

    def _constructor(name, fields, defaults):
        shared = _template(len(fields)).__new__
        code = shared.__code__.replace(co_varnames=("_cls", *fields))
        made = FunctionType(code, shared.__globals__, "__new__", defaults)
        made.__qualname__ = f"{name}.__new__"
        return made

    class _Maker(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            # Python 3.14 has this entry only under `from __future__ import annotations`.
            fields = tuple(body["__annotations__"])
            defaults = {field: body[field] for field in fields if field in body}
            template = _template(len(fields))
            for field, shared in zip(fields, template._fields, strict=True):
                body[field] = getattr(template, shared)
            body["__new__"] = _constructor(name, fields, tuple(defaults.values()))
            body["_fields"] = body["__match_args__"] = fields
            return type(name, (_Record,), body | {"__slots__": (), "_field_defaults": defaults})

    class NamedTuple(metaclass=_Maker):
        pass
