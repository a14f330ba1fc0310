"""Mutates each target's seeds. A target is a function of a name and a text."""

import random
import re
import time
from contextlib import suppress

from editgate.errors import CannotCheck, Unverifiable
from tests.fuzz import changes, outputs, parsers, readers

TARGETS = parsers.TARGETS | readers.TARGETS | outputs.TARGETS | changes.TARGETS
ODD = [
    "\0",
    "\r",
    "\r\n",
    "\n",
    " ",
    "\t",
    "\\",
    "\ufeff",
    "\udcff",
    "\x1b[1m",
    "é",
    "9" * 30,
    *"\"'`([{<>}])#/*$%?-+@=:;,a",
]


VALUES = [
    "1",
    "true",
    "null",
    '""',
    '"/"',
    '"../.."',
    '"*"',
    '"\\u0000"',
    "[]",
    "[[]]",
    "[1]",
    "{}",
    "[{}]",
]
_VALUE = r"""(?m)"[^"\n]*"(?!\s*[:=])|\[[^][]*\]|\{[^{}]*\}|(?<=[:=] ).+$"""


def reshape(pick, text):
    """Puts a value of another type in place of one, which a data file's parser may well accept."""
    found = pick.choice([*re.finditer(_VALUE, text), None])
    return text[: found.start()] + pick.choice(VALUES) + text[found.end() :] if found else text


def mutate(pick, text, donors):
    if pick.random() < 0.4:
        return reshape(pick, reshape(pick, text))
    for _ in range(pick.randint(0, 5)):
        at, donor = pick.randint(0, len(text)), pick.choice(donors)
        start = pick.randint(0, len(donor))
        piece = pick.choice(["", pick.choice(ODD), donor[start : start + pick.randint(1, 40)]])
        text = text[:at] + piece + text[at + pick.choice([0, 0, 1, 3, 20]) :]
    return text


def cost(target, name, text):
    began = time.process_time()
    with suppress(CannotCheck, Unverifiable):
        target(name, text)
    return time.process_time() - began


def check_growth(target, name, head, unit, tail):
    """Eight times the input may cost eight times as much, with room for noise."""

    def at(size):
        return cost(target, name, head + unit * (size // len(unit)) + tail)

    if (small := at(8_000)) > 0.004 and (large := at(64_000)) > max(20 * small, 0.25):
        assert at(128_000) < 3 * min(large, at(64_000)), "growth is worse than linear"


def fuzz(key, seed, rounds, *, growth):
    target, seeds = TARGETS[key]
    pick = random.Random(seed)
    period = 500 if key in readers.TARGETS else 8  # A large syntax tree takes a second to read.
    for number in rounds:
        name, text = pick.choice(seeds)
        text = mutate(pick, text, [donor for _, donor in seeds])
        at = pick.randint(0, len(text))
        unit = text[at : at + pick.choice([1, 1, 2, 3, 8, 40, 400])] or pick.choice(ODD)
        case = (name, text)
        try:
            cost(target, *case)
            if growth and key not in changes.TARGETS and number % period == period - 1:
                case = (name, text[:at], unit, pick.choice(["", text[at:]]))
                check_growth(target, *case)
        except Exception as error:
            yield f"{key}: {error!r} on {case!r}"
