"""What git stores in place of a file's text: a pointer to it, or its ciphertext."""

from __future__ import annotations

import re

from editgate.model.attributes import attributes
from editgate.model.source import Source
from editgate.model.tree import Tree

LFS_POINTER = b"version https://git-lfs."
_MARKS = (
    LFS_POINTER,
    b"/annex/objects/",
    b"#$# git-fat ",
    b"$ANSIBLE_VAULT;",
    b"# STRONGBOX ENCRYPTED RESOURCE",
    b"age-encryption.org/",
    b"-----BEGIN AGE ENCRYPTED FILE-----",
    b"-----BEGIN PGP MESSAGE-----",
)


def is_stand_in(source: Source) -> bool:
    """Whether the file starts with the mark of a tool that keeps the real text elsewhere."""
    return source.data.startswith(_MARKS)


def is_encoded(tree: Tree, source: Source) -> bool:
    """Base64, as transcrypt stores a file, may parse as one long name."""
    return bool(re.fullmatch(rb"[\w+/=\r\n]++", source.data)) and has_own_filter(tree, source.path)


def has_own_filter(tree: Tree, path: str) -> bool:
    """Whether a clean filter may store anything at all. LFS and git-annex store the text or a pointer."""
    return attributes(tree, path).get("filter", "false") not in ("false", "lfs", "annex")
