"""The scripts, Make targets, stages and services that a command asks for by name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from posixpath import join

from editgate.languages.paths import programs
from editgate.languages.paths.commands import Word
from editgate.languages.paths.mention import ANYWHERE, Mention, is_glob, place, places

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
PROGRAMS = "node_modules/.bin"
_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_FOLDER = ("--prefix", "-C", "--dir", "--cwd", "--directory")
_PACKAGE = ("--workspace", "-w", "--filter", "-F")
_SWITCHES = ("-s", "--silent", "-q", "--quiet", "--bun", "--verbose")
_OPTIONAL = {"--if-present", "--workspaces", "-ws", "--ws", "-r", "--recursive"}
_BUILT_IN = """add audit bin cache check ci config create dedupe deploy dlx doctor env exec fetch
generate help import info init install licenses link list login ls node outdated pack patch prune
publish rebuild remove restart root server set setup store tag unlink up update upgrade version why
workspaces x""".split()
_NO_PROGRAM = ("build", "dev", "lint", "start", "test")
_COMPOSE_FILES = [
    f"{a}compose{b}.{c}"
    for a in ("", "docker-")
    for b in ("", ".override")
    for c in ("yml", "yaml")
]
_TAKE_SERVICES = "up build logs pull push restart start stop".split()
_COMPOSE_SWITCHES = "-d --detach -T -it --rm --build --no-deps --no-cache --wait".split()
_STARTS_ANY_FILE = ("env", "sudo", "time", "exec", "nohup", "cross-env")


def asked_for(command: Sequence[Word], folder: str) -> Iterator[Mention]:
    """Positions are those of the words, and `by` is left empty."""
    words = programs.unwrapped(command, _MANAGERS)
    name = programs.name_of(words)
    if name in _MANAGERS:
        yield from _script(name, programs.split(words[1:]), folder)
    words = programs.unwrapped(command)
    name, arguments = programs.name_of(words), programs.split(words[1:])
    if name in ("npm-run-all", "run-s", "run-p", "concurrently"):
        yield from _several(name, arguments, folder)
    elif name in ("make", "gmake"):
        yield from _targets(arguments, folder)
    elif name in ("docker", "podman", "docker-compose"):
        is_compose = name == "docker-compose" or "compose" in (w.text for w in arguments[:1])
        yield from _services(arguments, folder) if is_compose else _stage(words, folder)
    elif "/" in name and not name.endswith((".bat", ".cmd", ".ps1", ".exe")):
        wrappers = (word.text for word in command[: -len(words)])
        if all(text in _STARTS_ANY_FILE or "=" in text for text in wrappers):
            yield _mention("program", words[0], places([folder], name))


def _mention(kind: str, word: Word, where: Sequence[str], *, sure: bool = True) -> Mention:
    return Mention(word.text, word.at, "", tuple(where), "error" if sure else "warning", kind=kind)


def _values(arguments: Sequence[Word], *flags: str) -> list[Word]:
    return [value for flag, value in pairwise(arguments) if flag.text in flags]


def _moved(folder: str, arguments: Sequence[Word]) -> list[str]:
    """The folder that the options lead to, unless it is computed."""
    found = place(folder, join("", *(word.text for word in _values(arguments, *_FOLDER))))
    return [] if found is None else [found]


def _script(manager: str, arguments: Sequence[Word], folder: str) -> Iterator[Mention]:
    own = list(takewhile(lambda word: word.text != "--", arguments))
    operands: list[Word] = []
    takes_value = (*_FOLDER, *_PACKAGE, "workspace")
    for index, (previous, word) in enumerate(pairwise([Word("", 0), *own])):
        if previous.text in takes_value or word.text in (*takes_value, *_SWITCHES):
            continue
        operands.append(word)
        if word.text not in ("run", "run-script"):
            # npm alone reads options after the script's name.
            own = own if manager == "npm" else own[:index]
            break
    given = {word.text for word in arguments}
    if not operands or given & _OPTIONAL or (manager == "pnpm" and "-w" in given):
        return
    script, is_run = operands[-1], len(operands) > 1
    built_in = (*_BUILT_IN, *(("test", "build") if manager == "bun" else ()))
    is_short = (
        script.text in ("test", "start", "stop")
        if manager == "npm"
        else script.text not in built_in
    )
    if not (is_run or is_short):
        return
    folders = _moved(folder, own)
    packages = [word.text for word in _values(own, *_PACKAGE, "workspace")]
    homes = (
        [home for package in packages for home in places(folders, package)] if packages else folders
    )
    where = [*places(homes, "package.json"), *(f":{package}" for package in packages)]
    # The others go on to look for an installed program of that name.
    may_be_program = manager != "npm" and not (manager == "pnpm" and is_run)
    if may_be_program and where:
        where += places([*homes, ""], PROGRAMS)
    if manager == "yarn" and ":" in script.text and where:
        where.append(ANYWHERE)  # Yarn finds such a script in any workspace.
    is_plain = not may_be_program or ":" in script.text or script.text in _NO_PROGRAM
    yield _mention("script", script, where, sure=is_plain and not given & {"--filter", "-F"})


def _several(runner: str, arguments: Sequence[Word], folder: str) -> Iterator[Mention]:
    for word in takewhile(lambda word: word.text != "--", arguments):
        script = word.text.partition(" ")[0]
        if runner == "concurrently":
            manager, _, script = script.partition(":")
            script = script if manager in _MANAGERS else ""
        if script and not is_glob(script):
            yield _mention("script", Word(script, word.at), places([folder], "package.json"))


def _targets(arguments: Sequence[Word], folder: str) -> Iterator[Mention]:
    names = [word.text for word in _values(arguments, "-f", "--file", "--makefile")] or MAKEFILES
    where = [found for name in names for found in places(_moved(folder, arguments), name)]
    if any(word.text.startswith(("-C", "-f")) and word.text[2:] for word in arguments):
        return
    options = _values(arguments, *_FOLDER, "-f", "--file", "--makefile", "-I", "-o", "-W")
    yield from (_mention("target", word, where) for word in arguments if word not in options)


def _stage(words: Sequence[Word], folder: str) -> Iterator[Mention]:
    arguments = programs.split(words[1:])
    files = [word.text for word in _values(arguments, "-f", "--file")]
    files = files or [join(word.text, "Dockerfile") for word in programs.starts(words)]
    for word in _values(arguments, "--target"):
        where = [found for file in files for found in places([folder], file)]
        yield _mention("stage", word, where)._replace(name=word.text.lower())


def _services(arguments: Sequence[Word], folder: str) -> Iterator[Mention]:
    verbs = (i for i, word in enumerate(arguments) if word.text in ("run", "exec", *_TAKE_SERVICES))
    if (verb := next(verbs, None)) is None:
        return
    files = [word.text for word in _values(arguments[:verb], "-f", "--file")] or _COMPOSE_FILES
    where = [found for file in files for found in places([folder], file)]
    rest = [word for word in arguments[verb + 1 :] if word.text not in _COMPOSE_SWITCHES]
    names = programs.operands_of(rest, "docker")
    # The environment may name other files.
    for word in names if arguments[verb].text in _TAKE_SERVICES else names[:1]:
        yield _mention("service", word, where, sure=False)
