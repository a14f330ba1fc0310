"""TypeScript's compiler, from version 5 on."""

from editgate.linters.checkers.spec import Checker
from editgate.linters.checkers.tsc.compiler import check, find
from editgate.linters.checkers.tsc.reach import projects

CHECKER = Checker("tsc", projects, find, check)
