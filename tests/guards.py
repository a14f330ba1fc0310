"""Switches off each guard in turn, and lists those that no test misses.

    pytest -p tests.guards --guards=editgate/languages/python tests/languages/python

A guard is a condition under which code gives up (returns nothing, `UNKNOWN` or a constant, or skips
an item) or marks a symbol as open. Each side of an `or` is one. Some only save time, so read the
list. Only tests that call editgate in this process count.

`--tries=N` is quicker, but may list a guard that a further test would miss. `--again=FILE` takes an
earlier run's output and checks only the guards listed there.
"""

import ast
import builtins
import gc
import importlib
import os
import pkgutil
import signal
import sys
import tempfile
from collections import Counter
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
    parser.addoption("--tries", type=int, help="the most tests to try for one guard")
    parser.addoption("--again", help="a file with the output of an earlier run")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    places = tuple(map(os.path.abspath, early_config.known_args_namespace.guards.split(",")))
    paths = (os.path.join(top, name) for top, _, names in os.walk("editgate") for name in names)
    chosen = [
        p
        for p in map(os.path.abspath, paths)
        if (p in places or p.startswith(tuple(place + os.sep for place in places)))
        and p.endswith(".py")
    ]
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


def without_line(text):
    """Names a guard in a way that survives edits above it."""
    path, _, condition = text.strip().split(":", 2)
    return path, condition


def chosen_guards(earlier):
    if earlier is None:
        return dict(enumerate(GUARDS))
    with open(earlier, encoding="utf-8") as file:
        rows = [line.partition(" ") for line in file]
    listed = {without_line(text) for word, _, text in rows if word in ("unnoticed", "unreached")}
    return {number: text for number, text in enumerate(GUARDS) if without_line(text) in listed}


def import_everything():
    """Otherwise each fork pays for the lazy imports again."""
    for package in ("editgate.resolve", "editgate.rules", "editgate.languages"):
        for module in pkgutil.walk_packages(
            importlib.import_module(package).__path__, f"{package}."
        ):
            importlib.import_module(module.name)
    gc.freeze()


def pytest_runtestloop(session):
    options, items = session.config.option, session.items
    import_everything()
    with tempfile.TemporaryFile("a+b") as log:
        sound = {n for n, item in enumerate(items) if passes([item], test=n, log=log.fileno())}
        log.seek(0)
        hits = {tuple(map(int, line.split())) for line in log}
    print(f"{len(sound)} of {len(items)} tests pass", file=sys.__stdout__, flush=True)
    reach = Counter(test for _, test in hits)
    chosen, unnoticed = chosen_guards(options.again), 0
    for number, text in chosen.items():
        # A test that reaches few guards is the likeliest to be about this one.
        tests = sorted({test for hit, test in hits if hit == number} & sound, key=reach.get)
        if not tests or passes([items[test] for test in tests[: options.tries]], off=number):
            unnoticed += 1
            print(
                f"{'unnoticed' if tests else 'unreached'} {text}", file=sys.__stdout__, flush=True
            )
    print(f"{unnoticed} of {len(chosen)} guards can be switched off", file=sys.__stdout__)
    return True
