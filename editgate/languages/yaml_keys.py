"""Finds the keys that a YAML mapping holds twice, from the parser's events."""

from __future__ import annotations

import yaml

from editgate.languages.spec import RepeatedKey


class _Mapping:
    def __init__(self) -> None:
        self.keys: dict[str, list[yaml.ScalarEvent]] = {}
        self.wants_key = True


class Keys:
    def __init__(self) -> None:
        self.repeated: list[RepeatedKey] = []
        self._open: list[_Mapping | None] = [None]
        """The collections around the current event. None stands for a sequence, or the document."""

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.NodeEvent):
            if mapping := self._open[-1]:
                if mapping.wants_key and isinstance(event, yaml.ScalarEvent):
                    self._enter(mapping, event)
                mapping.wants_key = not mapping.wants_key
            if isinstance(event, yaml.CollectionStartEvent):
                self._open.append(_Mapping() if isinstance(event, yaml.MappingStartEvent) else None)
        elif isinstance(event, yaml.CollectionEndEvent):
            self._open.pop()

    def _enter(self, mapping: _Mapping, key: yaml.ScalarEvent) -> None:
        alike = mapping.keys.setdefault(key.value, [])
        for first in alike:
            if _tag(first) == _tag(key) and first.start_mark and key.start_mark:
                line, column = key.start_mark.line + 1, key.start_mark.column + 1 + bool(key.style)
                self.repeated.append(
                    RepeatedKey(key.value, line, column, first.start_mark.line + 1)
                )
                return
        alike.append(key)


def _tag(key: yaml.ScalarEvent) -> object:
    """`1` and `"1"` are two keys, and `a` and `"a"` are one."""
    resolver = yaml.resolver.Resolver()
    return key.tag or resolver.resolve(yaml.ScalarNode, key.value, key.implicit)
