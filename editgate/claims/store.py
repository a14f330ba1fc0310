"""The committed claims file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomli

from editgate.errors import CannotCheck, Unverifiable
from editgate.model.text import decode
from editgate.model.tree import Tree
from editgate.records import NamedTuple

FILE = ".editgate/claims.toml"
VERSION = 1
PLAIN_ID = r"\w[\w.-]*"


class Anchor(NamedTuple):
    path: str
    symbol: str = ""

    @classmethod
    def parse(cls, text: str) -> Anchor:
        path, _, symbol = text.partition("::")
        return cls(path, symbol.replace("::", "."))

    def __str__(self) -> str:
        return f"{self.path}::{self.symbol}" if self.symbol else self.path


class Claim(NamedTuple):
    id: str
    text: str
    anchors: Mapping[Anchor, str]
    """Each with its fingerprint, which may be empty."""


def load(tree: Tree) -> dict[str, Claim]:
    try:
        if tree.kind(".editgate") not in ("folder", None) or tree.kind(FILE) not in ("file", None):
            raise Unverifiable("it is not a plain file")
        document = tomli.loads(decode(tree.read(FILE) or b"").text)
    except (ValueError, RecursionError, Unverifiable) as error:
        raise unusable(f"cannot be read ({error})", "mend it by hand") from None
    if document.pop("version", VERSION) != VERSION:
        raise unusable("has a newer format version", "upgrade editgate")
    tables = document.pop("claims", {})
    if document or not isinstance(tables, dict):
        raise unusable("holds more than `version` and a `claims` table", "mend it by hand")
    return {id: _claim(id, table) for id, table in tables.items()}


def _claim(id: str, table: Any) -> Claim:
    text, anchors = (
        table.get(key) if isinstance(table, dict) else None for key in ("text", "anchors")
    )
    if (
        not isinstance(text, str)
        or not isinstance(anchors, dict)
        or not all(isinstance(v, str) for v in anchors.values())
    ):
        raise unusable(
            f"has a claim, `{id}`, that lacks its `text` or its table of `anchors`",
            "mend it by hand",
        )
    return Claim(id, text, {Anchor.parse(name): value for name, value in anchors.items()})


def unusable(problem: str, way_out: str) -> CannotCheck:
    return CannotCheck("claims", f"{FILE} {problem}, and was left as it is; {way_out}.")
