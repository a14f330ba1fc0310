"""One place where editgate could run."""

from __future__ import annotations

from typing import Literal

from editgate.records import NamedTuple

State = Literal["on", "off", "disabled", "unknown"]
PATH_FIX = "add editgate's folder to PATH"
TRIAL_FIX = "mend that, and stage any settings that you change"


class Gate(NamedTuple):
    kind: Literal["git-hook", "manager", "workflow", "agent", "types"]
    name: str
    state: State
    """`off` was never set up. `disabled` was, and would not run, or failed its trial."""
    detail: str
    fix: str | None = None
    last_run: str | None = None
