"""TypeScript's compiler, from version 5 on."""

from editgate.external.checkers.tsc.blind_spots import checker
from editgate.external.checkers.tsc.compiler import Dialect, compile_project

CHECKER = checker(Dialect("tsc", compile_project))
