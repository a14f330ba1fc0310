"""Fuzzes editgate's own parsers for tracebacks, hangs and growth that is worse than linear.

python -m tests.fuzz [--seconds 120] [--seed 0] [TARGET ...]
"""

import argparse
import itertools
import os
import signal
import sys

from tests.fuzz import TARGETS, fuzz

HANG_SECONDS = 20


def _cpu_time():
    return sum(os.times()[:4])


def _rounds(numbers, seconds):
    deadline = _cpu_time() + seconds
    while _cpu_time() < deadline:
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        yield next(numbers)
    signal.setitimer(signal.ITIMER_PROF, 0)


def _hang(*_):
    raise TimeoutError("a hang")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time, for each target")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    signal.signal(signal.SIGPROF, _hang)
    finds = 0
    for key in arguments.targets:
        tried = itertools.count()
        for find in fuzz(key, arguments.seed, _rounds(tried, arguments.seconds), growth=True):
            finds += 1
            print(find, flush=True)
        print(f"{key}: {next(tried):,} inputs in {arguments.seconds:g} s", flush=True)
    return 1 if finds else 0


if __name__ == "__main__":
    sys.exit(main())
