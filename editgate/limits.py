"""Bounds on input. Past them a file is `unverified` and a patch is refused."""

MIB = 1024 * 1024

FILE_BYTES = 16 * MIB
PATCH_BYTES = 64 * MIB
# Each edit reads the whole file again. The hunks under one file header count as one edit.
EDITS_OF_ONE_FILE = 500
# Tree-sitter and YAML's composer need about 75 times the size of their input.
TREE_BYTES = 2 * MIB
# A parser gets this long for a small file, and as long again for each further half megabyte.
PARSE_SECONDS = 3.0


def parse_seconds(size: int) -> float:
    return PARSE_SECONDS * (1 + 2 * size / MIB)


def too_large(limit: int) -> str:
    return f"larger than {limit // MIB} MiB"
