"""What policy needs to know about a rule."""

from __future__ import annotations

from collections.abc import Mapping

from editgate.records import NamedTuple


class Traits(NamedTuple):
    damage: int = 0
    """Set for a rule about the text itself, 1 for the most specific. No working edit passes
    through such a state."""
    whole_file: bool = False
    """As an error, it makes every other finding in the file meaningless."""
    parser: bool = False
    """It is a parser's verdict, which a linter's may settle."""
    removal: bool = False
    """As an error, it explains whatever went missing in its hunk."""
    unbound: bool = False
    """Its subject is a name that nothing binds, so a list of globals may supply it."""
    resolved: bool = False
    """It comes from resolving a file's names, which proves nothing in a file that a tool wrote."""
    between_files: bool = False
    """Several files make the fault together, so its subject identifies it and its path does not."""
    ends_turn: bool = False
    """Even as a warning, it is told to an agent and its user at the end of a turn."""
    ruff_codes: frozenset[str] = frozenset()
    """A `noqa` comment with one of these silences it."""
    type_error: bool = False
    """A type checker would report it too, so a `type: ignore` comment silences it."""


AllTraits = Mapping[str, Traits]
"""By rule. A linter's findings have none."""
NONE = Traits()
