"""TypeScript's compiler, from version 5 on."""

from editgate.external.checkers.spec import Checker
from editgate.external.checkers.tsc.blind_spots import check, projects
from editgate.external.checkers.tsc.compiler import find

CHECKER = Checker("tsc", projects, find, check)
