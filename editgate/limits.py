"""Bounds on input. Past them a file is `unverified` and a patch is refused."""

MIB = 1024 * 1024

FILE_BYTES = 16 * MIB
# A lock file is only looked up in, so it may be larger.
LOCK_BYTES = 128 * MIB
CHECKER_SECONDS = 300
UNASKED_CHECKER_SECONDS = 120
"""For one run of a type checker that no flag or setting asked for."""
CHECKER_OUTPUT_BYTES = 128 * MIB
PATCH_BYTES = 64 * MIB
CACHE_BYTES = 512 * MIB
# Each edit reads the whole file again. The hunks under one file header count as one edit.
EDITS_OF_ONE_FILE = 500
# Tree-sitter and YAML's composer need about 75 times the size of their input.
TREE_BYTES = 2 * MIB
# A parser gets this much CPU time for a small file, and as much again for each further half megabyte.
PARSE_SECONDS = 3.0
# A parser that sleeps uses no CPU time, so the clock ends it after this many times its limit.
CLOCK_FACTOR = 20
# Each term of `a + b + c`, and each `else if`, lies one level deeper in a syntax tree than the next.
TREE_DEPTH = 3_000
TOO_DEEP = "is nested too deeply"
TREE_TOO_DEEP = f"{TOO_DEEP}: its syntax tree has more than {TREE_DEPTH:,} levels"
CHAIN_TOO_LONG = f"{TOO_DEEP}: a chain of aliases or base classes is too long to follow"


def parse_seconds(size: int) -> float:
    return PARSE_SECONDS * (1 + 2 * size / MIB)


def too_large(limit: int) -> str:
    return f"larger than {limit // MIB} MiB"
