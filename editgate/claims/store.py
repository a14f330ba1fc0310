"""The committed claims file."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import tomli

from editgate.errors import CannotCheck, Unverifiable
from editgate.model.tree import Tree
from editgate.records import NamedTuple

FILE = ".editgate/claims.toml"
VERSION = 1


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
    other_keys: Mapping[str, Any] = {}


def load(tree: Tree) -> dict[str, Claim]:
    try:
        if tree.kind(".editgate") not in ("folder", None) or tree.kind(FILE) not in ("file", None):
            raise Unverifiable("it is not a plain file")
        document = tomli.loads((tree.read(FILE) or b"").decode("utf-8-sig"))
    except (ValueError, RecursionError, Unverifiable) as error:
        raise _unusable(f"cannot be read ({error})", "mend it by hand") from None
    if document.pop("version", VERSION) != VERSION:
        raise _unusable("has a newer format version", "upgrade editgate")
    tables = document.pop("claims", {})
    if document or not isinstance(tables, dict):
        raise _unusable("holds more than `version` and a `claims` table", "mend it by hand")
    return {id: _claim(id, table) for id, table in tables.items()}


def save(root: str, claims: Mapping[str, Claim]) -> None:
    """Sorted by id, with a table each, so that two branches seldom touch neighbouring lines."""
    import tomli_w

    from editgate.system import files

    tables = {
        id: {
            "text": claim.text,
            **claim.other_keys,
            "anchors": {str(a): f for a, f in sorted(claim.anchors.items())},
        }
        for id, claim in sorted(claims.items())
    }
    files.write(
        os.path.join(root, FILE), tomli_w.dumps({"version": VERSION, "claims": tables}).encode()
    )


def _claim(id: str, table: Any) -> Claim:
    text, anchors = (
        table.pop(key, None) if isinstance(table, dict) else None for key in ("text", "anchors")
    )
    if (
        not isinstance(text, str)
        or not isinstance(anchors, dict)
        or not all(isinstance(v, str) for v in anchors.values())
    ):
        raise _unusable(
            f"has a claim, `{id}`, that lacks its `text` or its table of `anchors`",
            "mend it by hand",
        )
    return Claim(id, text, {Anchor.parse(name): value for name, value in anchors.items()}, table)


def _unusable(problem: str, way_out: str) -> CannotCheck:
    return CannotCheck("claims", f"{FILE} {problem}, and was left as it is; {way_out}.")
