"""Which arguments of well-known programs must exist, and which are written."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from posixpath import splitext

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
_DOCKERS = _set("docker docker-compose podman")
_DOCKER_GROUPS = _set("compose buildx builder image")
_DOCKER_SETTINGS = _set("-f --file --env-file -p --project-name --profile --project-directory")
_READS_OPTIONS = {
    "pip": _set("-r --requirement -c --constraint -e --editable"),
    **dict.fromkeys(_DOCKERS, _set("-f --file --env-file")),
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
# Any other option may take the next word for its value.
_SWITCHES = _set("-v -vv -q -x --fix --check --strict --verbose --quiet --inspect")
_OWN_SWITCHES = {"pytest": "-s", "chmod": "-R", "python": "-u", "bash": "-e", "sh": "-e"}
_GO_SWITCHES = _set("-a -race -trimpath -cover -short")
_SCRIPTS = tuple(".js .mjs .cjs .jsx .ts .mts .cts .tsx .py .sh .rb .pl .php .ps1 .R".split())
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
_COMPILERS = _set("cc gcc g++ clang clang++ make cmake ninja")
_RUNS_FROM = {
    "make": "Makefile",
    "just": "justfile",
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json"),
}
_BRINGS_FILES = _set("checkout switch clone pull reset restore merge apply am stash worktree")


def name_of(words: Sequence[Word]) -> str:
    return re.sub(r"^(python|pip)[\d.]+$", r"\1", words[0].text) if words else ""


def unwrapped(words: Sequence[Word], until: Container[str] = ()) -> Sequence[Word]:
    """The command that `npx`, `uv run` and the like go on to run."""
    while len(words) > 1 and name_of(words) not in until:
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
    name, arguments = name_of(words), split(words[1:])
    given = {word.text for word in arguments}
    if "/" in name:
        yield words[0]
    if given & {*_ELSEWHERE, "--no-error-on-unmatched-pattern", "--pyargs"}:
        return
    own = _for_docker(arguments) if name in _DOCKERS else arguments
    options = _READS_OPTIONS.get(name, ())
    yield from (value for flag, value in pairwise(own) if flag.text in options)
    operands = operands_of(words[1:], name)
    if name in _INTERPRETERS:
        yield from _script(words[1:], name)
    elif name == "go" and operands and operands[0].text == "run":
        yield from (
            word for word in operands[1:2] if word.text.endswith(".go") or "./" in word.text
        )
    elif name == "go" and operands and operands[0].text in ("build", "install", "test", "vet"):
        # With `/...`, a folder that is not there is an error too.
        packages = (Word(word.text.removesuffix("/..."), word.at) for word in operands[1:])
        yield from (w for w in packages if w.text.endswith(".go") or w.text.startswith("./"))
    elif name == "mocha":  # It fails only if it finds no test at all.
        yield from operands if len(operands) == 1 else ()
    elif name == "pylint":  # A bare word may be the name of an installed module.
        yield from (word for word in operands if "/" in word.text or word.text.endswith(".py"))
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
        yield from (value for flag, value in pairwise(split(words[1:])) if flag.text in outputs)
    if name == "pip-compile" and _OUTPUTS.isdisjoint(word.text for word in split(words)):
        stems = [splitext(word.text)[0] for word in words if word.text.endswith(".in")]
        yield Word(f"{stems[0] if len(stems) == 1 else 'requirements'}.txt", 0)


def compiles(words: Sequence[Word]) -> bool:
    """Whether it may leave a program that it does not name."""
    return name_of(words) in _COMPILERS or [word.text for word in words[:2]] == ["go", "build"]


def scripts_run(words: Sequence[Word]) -> Iterator[str]:
    """The project's own files whose commands it carries out. It is given with its wrappers."""
    inner = unwrapped(words)
    name = name_of(inner)
    yield from (_RUNS_FROM[n] for n in (name_of(words), name) if n in _RUNS_FROM)
    if "/" in name:
        yield name
    elif name in _INTERPRETERS:
        yield from (word.text for word in _script(inner[1:], name))


def starts(words: Sequence[Word]) -> list[Word]:
    """What may be the context of `docker build`, or the project folder of `docker compose`."""
    if name_of(words) not in _DOCKERS:
        return []
    if name_of(words) == "docker-compose" or any(word.text == "compose" for word in words[:2]):
        return [v for flag, v in pairwise(split(words)) if flag.text == "--project-directory"]
    operands = operands_of(words[1:], "docker")
    return [w for w in operands if w.text not in (*_DOCKER_GROUPS, "build")] or [words[-1]]


def touched(words: Sequence[Word]) -> list[Word]:
    """The arguments that a command may test for or make, for all that is known of it."""
    if name_of(words) in _CHANGES_NOTHING:
        return []
    # In `npm run test`, the last word is a script's name and not a folder's.
    return [word for previous, word in pairwise(split(words)) if previous.text != "run"]


def replaces_files(words: Sequence[Word]) -> bool:
    """Whether any file at all may be there afterwards."""
    name, given = name_of(words), {word.text for word in words[1:]}
    if name in ("git", "gh"):
        return bool(given & {*_BRINGS_FILES, "download"})
    if name == "tar" and len(words) > 1:
        return "x" in words[1].text and not given & _ELSEWHERE
    return name == "unzip" and "-d" not in given


def split(arguments: Sequence[Word]) -> list[Word]:
    """With `--key=value` as two words."""
    found = []
    for word in arguments:
        flag, _, value = word.text.partition("=")
        is_pair = flag.startswith("-") and value
        found += [Word(flag, word.at), Word(value, word.at + len(flag))] if is_pair else [word]
    return found


def _for_docker(arguments: list[Word]) -> list[Word]:
    """Those among which `-f` names a file. After `logs` it is "follow", and after `rm` "force"."""
    for index, (previous, word) in enumerate(pairwise([Word("", 0), *arguments])):
        if word.text[:1] == "-" or word.text in _DOCKER_GROUPS or previous.text in _DOCKER_SETTINGS:
            continue
        is_remote = any(re.match(r"\w+://|git@", other.text) for other in arguments)
        return arguments if word.text in ("build", "bake") and not is_remote else arguments[:index]
    return arguments


def operands_of(arguments: Sequence[Word], program: str) -> list[Word]:
    """Those that cannot be an option's value."""
    switches = {*_SWITCHES, _OWN_SWITCHES.get(program), *(_GO_SWITCHES if program == "go" else ())}
    return [
        word
        for previous, word in pairwise([Word("", 0), *arguments])
        if not word.text.startswith("-")
        and (previous.text[:1] != "-" or previous.text in switches or "=" in previous.text)
    ]


def _script(arguments: Sequence[Word], interpreter: str) -> Iterator[Word]:
    is_shell = interpreter in ("bash", "sh", "zsh", "dash")
    operands = operands_of(arguments, interpreter)
    # The script is the first operand, or an earlier word that only looks like an option's value.
    candidates = []
    rest = iter(arguments)
    for word in rest:
        if word.text in (("-c", "-s") if is_shell else _INLINE):
            break
        if word.text in _PRELOADS and interpreter in RESOLVES_MODULES:
            # A bare name is a package's.
            yield from (v for v in [next(rest, word)] if v.text.startswith("."))
        elif not word.text.startswith("-") and word.text not in ("run", "watch"):
            # nodemon needs no script, and its options name files to watch or to ignore.
            candidates += [word] if word in operands or interpreter != "nodemon" else []
            if word in operands:
                break
    # bun and deno take a bare word for one of their own commands, or for a package's script.
    if interpreter in ("bun", "deno") or not set(candidates[:1]) <= set(operands):
        candidates = [word for word in candidates if word.text.endswith(_SCRIPTS)]
    yield from candidates if len(candidates) == 1 else ()
