"""TypeScript's compiler, from version 5 on."""

from editgate.external.checkers.spec import Checker
from editgate.external.checkers.tsc.compiler import check, find
from editgate.external.checkers.tsc.reach import projects

CHECKER = Checker("tsc", projects, find, check)
