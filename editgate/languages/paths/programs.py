"""Which arguments of well-known programs must exist, and which are written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from editgate.languages.paths.commands import Word


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


RESOLVES_MODULES = _set("node nodejs tsx ts-node babel-node vite-node nodemon bun mocha")
_INTERPRETERS = (RESOLVES_MODULES - {"mocha"}) | _set(
    "bash sh zsh dash source . python ruby perl php deno pwsh zx Rscript"
)
_READS_OPERANDS = _set(
    "cat chmod head tail pytest mypy ruff black flake8 pylint shellcheck eslint hadolint mocha"
)
_READS_OPTIONS = {
    "pip": _set("-r --requirement -c --constraint -e --editable"),
    "docker": _set("-f --file --env-file"),
    "docker-compose": _set("-f --file --env-file"),
    "podman": _set("-f --file --env-file"),
    "make": _set("-f --file"),
    "tsc": _set("-p --project -b --build"),
    "cargo": _set("--manifest-path"),
    **dict.fromkeys(
        _set("eslint jest vitest vite webpack rollup playwright tsup stylelint"),
        _set("-c --config"),
    ),
    **dict.fromkeys(_set("prettier mocha ruff"), _set("--config")),
}
_PRELOADS = _set("-r --require --import --loader --experimental-loader --env-file")
_INLINE = _set("-c -e -m -p --eval --print --test --run -Command")
_SWITCHES = _set("-v -vv -q -x -s -R --fix --check --strict --verbose --quiet")
_ELSEWHERE = _set("-C --cwd --dir --directory --prefix --root --filter --workspace --chdir")
_WRAPPERS = _set("npx bunx yarn pnpm cross-env env sudo time exec nohup xvfb-run nyc c8 uv")
_WRAPPING_PAIRS = {
    *((tool, "run") for tool in ("uv", "poetry", "pdm", "pipenv", "coverage")),
    *((tool, "exec") for tool in ("pnpm", "npm", "yarn", "bundle")),
    ("python", "-m"),
}
_WRAPPER_SWITCHES = _set("-- -y --yes -E -a --frozen --locked --no-sync --no-install")
_OUTPUTS = _set(
    "-o -O -d --out --output --output-file --outfile --outFile --out-file --file"
    " --outdir --outDir --out-dir --output-dir"
)
_COPIES = _set("cp mv ln install rsync")
_CHANGES_NOTHING = _set("echo printf rm ls") | _READS_OPERANDS
_BRINGS_FILES = _set("checkout switch clone pull reset restore merge apply am stash worktree")


def name_of(words: Sequence[Word]) -> str:
    return re.sub(r"^(python|pip)[\d.]+$", r"\1", words[0].text) if words else ""


def unwrapped(words: Sequence[Word]) -> Sequence[Word]:
    """The command that `npx`, `uv run` and the like go on to run."""
    while len(words) > 1:
        if (name_of(words), words[1].text) in _WRAPPING_PAIRS:
            words = words[2:]
        elif name_of(words) in _WRAPPERS:
            words = words[1:]
        else:
            break
        while words and (words[0].text in _WRAPPER_SWITCHES or re.match(r"\w+=", words[0].text)):
            words = words[1:]
    return words


def needed(words: Sequence[Word]) -> Iterator[Word]:
    """The paths without which a command fails."""
    name, arguments = name_of(words), _split(words[1:])
    given = {word.text for word in arguments}
    if "/" in name:
        yield words[0]
    if given & _ELSEWHERE or "--no-error-on-unmatched-pattern" in given:
        return
    # What follows `docker run` is partly for the container.
    if not (name.startswith(("docker", "podman")) and given & {"run", "exec"}):
        options = _READS_OPTIONS.get(name, ())
        yield from (value for flag, value in pairwise(arguments) if flag.text in options)
    operands = _operands(words[1:])
    if name in _INTERPRETERS:
        yield from _script(words[1:], name)
    elif name == "go" and operands and operands[0].text == "run":
        yield from (
            word for word in operands[1:2] if word.text.endswith(".go") or "./" in word.text
        )
    elif name == "mocha":  # It fails only if it finds no test at all.
        yield from operands if len(operands) == 1 else ()
    elif name in _READS_OPERANDS:
        # The first is a mode, or a subcommand.
        yield from operands[1:] if name in ("chmod", "ruff") else operands
    elif name in ("cp", "mv") and "-t" not in given:
        yield from [word for word in words[1:] if not word.text.startswith("-")][:-1]


def written(words: Sequence[Word]) -> Iterator[Word]:
    name = name_of(words)
    if name in _COPIES:
        yield words[-1]
    elif name in ("touch", "tee", "mkdir"):
        yield from words[1:]
    elif name not in _CHANGES_NOTHING:
        outputs = _OUTPUTS - _READS_OPTIONS.get(name, frozenset())
        yield from (value for flag, value in pairwise(_split(words[1:])) if flag.text in outputs)


def touched(words: Sequence[Word]) -> list[Word]:
    """The arguments that a command may test for or make, for all that is known of it."""
    if name_of(words) in _CHANGES_NOTHING:
        return []
    # In `npm run test`, the last word is a script's name and not a folder's.
    return [word for previous, word in pairwise(_split(words)) if previous.text != "run"]


def replaces_files(words: Sequence[Word]) -> bool:
    """Whether any file at all may be there afterwards."""
    name, given = name_of(words), {word.text for word in words[1:]}
    if name in ("git", "gh"):
        return bool(given & {*_BRINGS_FILES, "download"})
    if name == "tar" and len(words) > 1:
        return "x" in words[1].text and not given & _ELSEWHERE
    return name == "unzip" and "-d" not in given


def _split(arguments: Sequence[Word]) -> list[Word]:
    """With `--key=value` as two words."""
    split = []
    for word in arguments:
        flag, _, value = word.text.partition("=")
        is_pair = flag.startswith("-") and value
        split += [Word(flag, word.at), Word(value, word.at + len(flag))] if is_pair else [word]
    return split


def _operands(arguments: Sequence[Word]) -> list[Word]:
    """Those that cannot be an option's value."""
    return [
        word
        for previous, word in pairwise([Word("", 0), *arguments])
        if not word.text.startswith("-")
        and (previous.text[:1] != "-" or previous.text in _SWITCHES or "=" in previous.text)
    ]


def _script(arguments: Sequence[Word], interpreter: str) -> Iterator[Word]:
    is_shell = interpreter in ("bash", "sh", "zsh", "dash")
    rest = iter(arguments)
    for word in rest:
        if word.text in (("-c", "-s") if is_shell else _INLINE):
            return
        if word.text in _PRELOADS and interpreter in RESOLVES_MODULES:
            # A bare name is a package's.
            yield from (v for v in [next(rest, word)] if v.text.startswith("."))
        elif not word.text.startswith("-") and word.text not in ("run", "watch"):
            # These take a bare word for one of their own commands, or for a package's script.
            if interpreter not in ("bun", "deno") or "." in word.text:
                yield word
            return
