"""A Dockerfile's stages, what it takes from its build context, and what it runs."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import takewhile
from posixpath import basename, join

from editgate.languages.located import Text, from_json, texts
from editgate.languages.paths.image import Image
from editgate.languages.paths.mention import Declaration, Item, Mention, is_glob, name_in, places
from editgate.languages.paths.scripts import Shell
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above

NAME = (
    r"(?:[^/]+[._-])?(?:[Dd]ocker|[Cc]ontainer)file"
    r"(?![^/]*\.(?:dockerignore|md|rst|txt|in|j2|jinja|te?mpl(?:ate)?|tpl|py|[jt]s|go|rs|rb|json)$)"
    r"(?:[._-][^/]+)?"
)
_WORD = r"""(?:"[^"]*"|'[^']*'|\S)+"""
_HEREDOC = r"""\d*<<-?(?P<quote>["']?)(?P<end>[^<"']+)(?P=quote)"""

Word = tuple[str, int]


def read(source: Source, tree: Tree) -> Iterator[Item]:
    contexts = list(folders_above(source.path))
    stages: dict[str, Image] = {}
    image, shell = Image(), Shell(source)
    for start, text in _instructions(source.text):
        (keyword, _), *words = _words(text)
        keyword = keyword.upper()
        flags = list(takewhile(lambda word: word[0].startswith("--"), words))
        rest = words[len(flags) :]
        taken_from = rest[:1] if keyword == "FROM" else list(_stages_in(flags))
        for name, at in taken_from:
            yield from stages_named(
                source, Text.of(name, start + at), [source.path], f"`{keyword}`"
            )
        stage = stages.get(taken_from[0][0].lower(), Image()) if taken_from else None
        found: list[Word] = []
        if keyword == "FROM" and rest:
            image, name = Image(stage), rest[-1][0].lower()
            if rest[0][0].lower() not in stages:
                shell.made.discard("")  # What another stage unpacked is not in this one.
            if len(rest) == 3:
                stages[name] = image
                # Without a stage that is named after its image, Docker pulls that image.
                is_pulled = basename(rest[0][0]).partition(":")[0] == name
                yield Declaration("stage", source.path, name, is_fallback=is_pulled)
        elif keyword == "WORKDIR" and rest:
            image.folder = image.locate(rest[0][0])
        elif keyword in ("COPY", "ADD"):
            operands = _operands(text, rest)
            for path, _ in operands[:-1]:
                image.copy(path, operands[-1][0], stage)
            found = [] if any(flag.startswith("--from") for flag, _ in flags) else operands[:-1]
        elif keyword in ("RUN", "CMD", "ENTRYPOINT") and rest:
            found = list(_mounted(flags)) if keyword == "RUN" else []
            for mention in shell.run(
                _command(text, rest, start, image), image.folder, f"`{keyword}`"
            ):
                if keyword != "RUN" or mention.kind != "file":
                    yield _in_context(mention, image, contexts)
        for path, at in found:
            # BuildKit lets a wildcard match nothing, as long as its folder is there.
            fixed = "/".join(takewhile(lambda part: not is_glob(part), path.split("/")))
            where = places(contexts, fixed.lstrip("/"))
            yield Mention(fixed, start + at, f"`{keyword}`", where, floats=True)


def stages_named(
    source: Source, value: object, dockerfiles: Sequence[str], by: str = "`target`"
) -> Iterator[Mention]:
    for mention in name_in(source, value, by, "stage", dockerfiles):
        yield mention._replace(name=mention.spelled.lower())


def _stages_in(flags: list[Word]) -> Iterator[Word]:
    for flag, at in flags:
        for field in re.finditer(r"(?:^--|[=,])from=([^,]+)", flag):
            yield field[1], at + field.start(1)


def _command(text: str, words: list[Word], start: int, image: Image) -> Text:
    """In either form, as a line for the shell. Paths in the working directory become relative."""
    at = words[0][1] - (text[words[0][1] - 1] in "\"'")
    listed = [str(word) for word in texts(from_json(text[at:]))] if text[at] == "[" else []
    line = listed[2] if listed[1:2] == ["-c"] and listed[2:] else shlex.join(listed) or text[at:]
    if image.folder is not None:
        line = line.replace(f" /{join(image.folder, '')}", " ") if image.folder else line
        line = (
            f"./{line.removeprefix(here)}"
            if line.startswith(here := f"/{join(image.folder, '')}")
            else line
        )
    return Text.of(line, start + at)


def _in_context(mention: Mention, image: Image, contexts: list[str]) -> Mention:
    """Turns places in the image into the files that were copied there."""
    paths = (origin for path in mention.places for origin in image.origins(path))
    where = [found for path in paths for found in places(contexts, path)]
    where += [scope for scope in mention.places if scope.startswith(":")]
    scripts = (origin for path in mention.after for origin in image.origins(path))
    after = frozenset(found for path in scripts for found in places(contexts, path))
    return mention._replace(places=tuple(where), after=after, floats=mention.kind == "file")


def _instructions(text: str) -> Iterator[tuple[int, str]]:
    """Each with its offset. Continuations and comments are blanked, so that positions hold."""
    directive = re.match(r"(?i)(?:#\s*\w+\s*=.*\n)*?#\s*escape\s*=\s*(\S)", text)
    escape = directive[1] if directive else "\\"
    at, pending = 0, ""
    heredocs: list[str] = []
    lines = text.split("\n")
    ends = {line.lstrip("\t") for line in lines}
    for line in lines:
        at += len(line) + 1
        if heredocs:
            heredocs = heredocs[line.lstrip("\t") == heredocs[0] :]
        elif not line.strip() or line.lstrip().startswith("#"):
            pending += " " * (len(line) + 1)
            continue
        elif line.rstrip().endswith(escape):
            pending += line.rstrip()[:-1].ljust(len(line) + 1)
        else:
            whole, pending = f"{pending}{line} ", ""
            yield at - len(whole), whole
            words = re.findall(_WORD, re.sub(r"(<<-?)\s+", r"\1", whole))
            openers = (re.fullmatch(_HEREDOC, word) for word in words)
            # The shift in `$((1 << 2))` opens nothing.
            heredocs = [opener["end"] for opener in openers if opener and opener["end"] in ends]


def _words(text: str) -> list[Word]:
    found = re.finditer(_WORD, text)
    return [(re.sub("[\"']", "", word[0]), word.start() + (word[0][0] in "\"'")) for word in found]


def _operands(text: str, words: list[Word]) -> list[Word]:
    start = words[0][1] if words else len(text)
    listed = from_json(text[start:]) if text.startswith("[", start) else None
    return [(path, start + path.at) for path in texts(listed)] if listed else words


def _mounted(flags: list[Word]) -> Iterator[Word]:
    for flag, at in flags:
        name, _, rest = flag.partition("=")
        fields = {key: value for key, _, value in (f.partition("=") for f in rest.split(","))}
        path = fields.get("source") or fields.get("src")
        if name == "--mount" and fields.get("type", "bind") == "bind" and "from" not in fields:
            if path:
                yield path, at + flag.index(f"={path}") + 1
