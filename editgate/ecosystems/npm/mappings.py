"""Reads a YAML mapping an entry at a time. Composing a large lock file whole takes many seconds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import yaml

from editgate.ecosystems.npm.lock import NotUnderstood

_Next = Callable[[], yaml.Event]


def top_entries(data: bytes) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Each key, and a function that reads its value. To go on, the caller must call that."""
    take = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(data).get_event
    for kind in (yaml.StreamStartEvent, yaml.DocumentStartEvent, yaml.MappingStartEvent):
        if not isinstance(_checked(take), kind):
            return
    while isinstance(key := _checked(take), yaml.ScalarEvent):
        yield key.value, partial(_checked, lambda: _value(take(), take))


def mapping(data: bytes) -> dict[str, Any]:
    """A small part of a file, or nothing if that is no mapping."""
    with suppress(NotUnderstood):
        return {key: read() for key, read in top_entries(data)}
    return {}


def _checked(read: Callable[[], Any]) -> Any:
    try:
        return read()
    except (yaml.YAMLError, RecursionError):
        raise NotUnderstood("is not valid YAML") from None


def _value(event: yaml.Event, take: _Next) -> Any:
    if isinstance(event, yaml.ScalarEvent):
        return event.value
    if isinstance(event, yaml.AliasEvent):
        raise NotUnderstood("holds a YAML alias, which no package manager writes")
    items = []
    while not isinstance(inner := take(), yaml.CollectionEndEvent):
        items.append(_value(inner, take))
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    return dict(zip(map(str, items[::2]), items[1::2], strict=True))
