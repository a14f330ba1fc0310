"""What an entry point knows about where a change came from. `linters/trust.py` decides from it."""

from __future__ import annotations

from typing import Literal

from editgate.records import NamedTuple
from editgate.system.git import Git

Kind = Literal["local", "push", "turn", "other"]
"""`local`: the index or the disk against HEAD, or an `edit`. `push`: one from this clone.
`turn`: an agent's. `other`: a patch, a range, another base, a CI job, a server or MCP."""


class Origin(NamedTuple):
    root: str
    git: Git | None
    kind: Kind = "other"
    types_flag: bool = False
    """The command line has `--types`. The `types` setting does not count, since the tree holds it."""
    trust_flag: bool = False
    """The command line has `--trust-project`."""
