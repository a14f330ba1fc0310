"""Switches off each guard in turn, and lists those that no test misses.

    pytest -p tests.guards --guards=editgate/languages/python tests/languages/python

A guard is a condition under which code gives up (returns nothing, `UNKNOWN` or a constant, or skips
an item) or marks a symbol as open. Each side of an `or` is one. Some only save time, so read the
list. Only tests that call editgate in this process count.
"""

import ast
import builtins
import os
import signal
import sys
import tempfile
from importlib.machinery import SourceFileLoader

import pytest

GUARDS = []
state = {"off": None, "test": None, "log": None, "seen": set()}


def guard(number, value):
    if value and number == state["off"]:
        return False
    if value and state["log"] is not None and (number, state["test"]) not in state["seen"]:
        state["seen"].add((number, state["test"]))
        os.write(state["log"], b"%d %d\n" % (number, state["test"] or 0))
    return value


def gives_up(statement):
    match statement:
        case ast.Continue() | ast.Return(value=None | ast.Constant() | ast.Name("UNKNOWN")):
            return True
        case ast.Assign(targets=[ast.Attribute(attr="open")]):
            return True
    return False


def instrumented(source, path):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and gives_up(node.body[-1]):
            either = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or)
            calls = []
            for part in node.test.values if either else [node.test]:
                GUARDS.append(f"{os.path.relpath(path)}:{part.lineno}: {ast.unparse(part)}")
                number = ast.Constant(len(GUARDS) - 1)
                calls.append(ast.Call(ast.Name("_guard", ast.Load()), [number, part], []))
            node.test = ast.BoolOp(ast.Or(), calls) if either else calls[0]
    return compile(ast.fix_missing_locations(tree), path, "exec")


def pytest_addoption(parser):
    parser.addoption("--guards", required=True, help="folders and files, with commas between")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    places = tuple(map(os.path.abspath, early_config.known_args_namespace.guards.split(",")))
    paths = (os.path.join(top, name) for top, _, names in os.walk("editgate") for name in names)
    chosen = [p for p in map(os.path.abspath, paths) if p.startswith(places) and p.endswith(".py")]
    code = {}
    for path in sorted(chosen):
        with open(path, encoding="utf-8") as file:
            code[path] = instrumented(file.read(), path)
    builtins._guard, usual = guard, SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda self, name: code.get(self.path) or usual(self, name)


def passes(items, **settings):
    """Each run is a fork, so that it starts its own parser."""
    if pid := os.fork():
        return os.waitpid(pid, 0)[1] == 0
    from _pytest.runner import runtestprotocol

    state.update(settings)
    signal.alarm(120)
    os._exit(any(r.failed for item in items for r in runtestprotocol(item, log=False)))


def pytest_runtestloop(session):
    with tempfile.TemporaryFile("a+b") as log:
        items = session.items
        sound = {n for n, item in enumerate(items) if passes([item], test=n, log=log.fileno())}
        log.seek(0)
        hits = [tuple(map(int, line.split())) for line in log]
    unnoticed = 0
    for number, text in enumerate(GUARDS):
        tests = sorted({test for hit, test in hits if hit == number} & sound)
        if not tests or passes([items[test] for test in tests], off=number):
            unnoticed += 1
            print(
                f"{'unnoticed' if tests else 'unreached'} {text}", file=sys.__stdout__, flush=True
            )
    print(f"{unnoticed} of {len(GUARDS)} guards can be switched off", file=sys.__stdout__)
    return True
