"""Marks that a reply, a listing or a merge leaves in a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from editgate.analysis.breakage import breakage
from editgate.analysis.facts import Facts
from editgate.languages.lexer import COMMENT
from editgate.model.change import FileEdit

PROSE = (".md", ".markdown", ".mdx", ".mdc", ".rst", ".txt", ".adoc", ".org", ".tex")
_QUOTING_FILES = (".patch", ".diff", ".rej", ".orig", ".snap", ".golden", ".ambr")
_TOOL_TAGS = (
    r"(?:\w+:)?(?:content|write_to_file|replace_in_file|file_text|file_contents?|new_str(?:ing)?"
    r"|old_str(?:ing)?|parameter|invoke|function_calls|function_results?|tool_calls?|tool_use"
    r"|function|thinking|think|diff|file|code|result|output|answer|edit|patch|search|replace)"
)


class Mark(NamedTuple):
    offset: int
    width: int
    message: str
    help: str = "remove it, and keep the code around it"
    sure: bool = True


class _File:
    def __init__(self, facts: Facts, edit: FileEdit) -> None:
        self.facts = facts
        self.edit = edit
        self.text = edit.after.text
        self.language = facts.language(edit.after)

    def new(self, pattern: str) -> Iterator[re.Match[str]]:
        """Matches on lines that the change wrote, and that the file did not hold before."""
        old = set() if self.edit.added else set(self.edit.before.lines)
        for found in re.finditer(pattern, self.text, re.MULTILINE):
            if self.edit.after.line(self.line(found.start())) not in old:
                yield found

    def new_in_code(self, pattern: str) -> Iterator[re.Match[str]]:
        return (found for found in self.new(pattern) if self.around(found.start()) is None)

    def line(self, offset: int) -> int:
        return self.edit.after.position(offset)[0]

    def around(self, offset: int) -> str | None:
        span = self.facts.masked(self.edit.after).span_around(offset)
        return span[2] if span else None

    def has_no_strict_parser(self) -> bool:
        grammar = self.language.grammar if self.language else None
        return grammar is not None and grammar.trust != "blocks"

    def fails(self) -> bool:
        return breakage(self.facts, self.edit).state in ("unbalanced", "invalid", "never-parsed")

    def held_before(self, lines: list[str]) -> int:
        return len(
            {line.strip() for line in lines}
            & {line.strip() for line in self.edit.before.lines} - {""}
        )


def _conflict(file: _File) -> Iterator[Mark]:
    for found in file.new(r"^(?:<{7}|>{7})(?: \S.*)?$|^[<>+-]{5,9} (?:SEARCH|REPLACE)\s*$"):
        is_edit = found[0].rstrip().endswith(("SEARCH", "REPLACE"))
        around = file.around(found.start())
        fenced = file.edit.path.endswith(PROSE) and file.text.count("\n```", 0, found.start()) % 2
        if (around or fenced) and (
            is_edit or "\n=======\n" not in file.text or "<<<<<<<" in file.edit.before.text
        ):
            continue
        if " " in found[0] or file.language or "\n=======\n" in file.text:
            what = "an edit marker" if is_edit else "a conflict marker"
            sure = (
                around in (None, COMMENT)
                and not fenced
                and not (is_edit and file.edit.path.endswith(PROSE))
            )
            help = "keep the lines that are meant to stay, and remove the markers"
            yield Mark(found.start(), len(found[0]), f"{what} was left in the file", help, sure)


def _divider(file: _File) -> Iterator[Mark]:
    for found in file.new_in_code(r"^=======$") if file.language else ():
        if file.fails() or file.has_no_strict_parser():
            yield Mark(found.start(), 7, "a conflict or edit marker was left in the file")


def _fence(file: _File) -> Iterator[Mark]:
    lines = file.text.strip().split("\n")
    wrapped = lines[0].startswith("```") and lines[-1] == "```"
    if file.language or (wrapped and not file.edit.path.endswith(PROSE)):
        for found in file.new_in_code(r"^[ \t]*```+[\w+#.:/-]*[ \t]*$"):
            if found[0][0] == "`" or not file.facts.is_in(file.edit.after, "yaml") or file.fails():
                yield Mark(
                    found.start(), len(found[0]), "a Markdown fence was written into the file"
                )


def _tool_tag(file: _File) -> Iterator[Mark]:
    pattern = rf"</?[|｜]+DSML[|｜].*|^\*\*\* (?:(?:Begin|End) Patch|(?:Add|Update) File: .*)$|^[ \t]*(?:</?{_TOOL_TAGS}(?:[ =][^<>\n]*)?>)+[ \t]*$"
    for found in file.new_in_code(pattern):
        at_end = not re.sub(r"</[\w:]+>|\s", "", file.text[found.start() :][:500])
        opened = f"<{found[0].strip('</> ').partition('>')[0]}" in file.text[: found.start()]
        if file.language and not file.language.inner:
            stray = file.fails() or file.has_no_strict_parser() or at_end
        else:
            stray = at_end and not opened and "</" in found[0]
        if stray:
            yield Mark(found.start(), len(found[0]), "a tool-call tag was written into the file")


def _diff(file: _File) -> Iterator[Mark]:
    pattern = r"^(?:@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@|\+\+\+ b/\S+|diff --git a/\S+|\\ No newline at end)"
    for found in file.new_in_code(pattern) if file.language else ():
        if file.fails() or file.has_no_strict_parser():
            yield Mark(found.start(), len(found[0]), "a line of a diff was written into the file")


def _line_numbers(file: _File) -> Iterator[Mark]:
    number = r" *L?(\d{1,6}) ?(\t|\||│|→|: ?)"
    for found in file.new_in_code(rf"^{number}.*\n{number}") if file.language else ():
        first = file.line(found.start())
        rows = [re.match(number, line) for line in file.edit.after.lines[first - 1 : first + 5]]
        run = [row for n, row in enumerate(rows) if row and int(row[1]) == int(found[1]) + n]
        bare = [row.string[row.end() :] for row in run]
        listing = first == int(found[1]) == 1 and len(run) == len(rows) and ":" not in found[2]
        if len(run) > 1 and (
            listing
            or file.fails()
            or (file.held_before(bare) > 1 and (":" not in found[2] or first == int(found[1])))
        ):
            help = "remove the number from the start of each line"
            yield Mark(
                found.start(),
                found.end(2) - found.start(),
                "line numbers were copied into the file",
                help,
            )


def _escaped_newlines(file: _File) -> Iterator[Mark]:
    for found in file.new(r"\\n") if file.language else ():
        around = file.around(found.start())
        if around in (None, COMMENT):
            line = file.edit.after.line(file.line(found.start()))
            joined = (
                len(line) < 1_000_000
                and line.count("\\n") > 1
                and line[: line.index("\\n")] in file.edit.before.lines
            )
            if (joined and file.held_before(line.split("\\n")) > 1) or (
                around is None
                and file.fails()
                and not file.facts.is_in(file.edit.after, "shell", "yaml")
            ):
                yield Mark(
                    found.start(),
                    2,
                    "line breaks were written as `\\n`",
                    "replace each with a real line break",
                )


def _entities(file: _File) -> Iterator[Mark]:
    tolerant = file.has_no_strict_parser() or file.facts.is_in(file.edit.after, "shell")
    pattern = r"&(?:lt|gt|amp|quot|apos|#39|#x27|#34);"
    for found in file.new_in_code(pattern) if file.language and not file.language.inner else ():
        import html

        line = file.edit.after.line(file.line(found.start()))[:1000]
        if file.facts.is_in(file.edit.after, "yaml"):
            continue
        if (
            file.fails()
            or file.held_before([html.unescape(line)])
            or (tolerant and re.search(r"&quot;|&amp;&amp;|[-=2]&gt;|\w&lt;\w", line))
        ):
            help = f"write `{html.unescape(found[0])}` itself"
            yield Mark(found.start(), len(found[0]), f"`{found[0]}` is HTML-escaped source", help)


def _curly_quotes(file: _File) -> Iterator[Mark]:
    in_shell = file.facts.is_in(file.edit.after, "shell")
    # Where words need no quotes, a curly one is only wrong if it was meant as a quote.
    pattern = r"(?<==)[“‘]|[“‘](?=\$)|(?<= -\w )[“‘]" if in_shell else "[“”‘’]"
    for found in (
        file.new_in_code(pattern)
        if file.language and not file.facts.is_in(file.edit.after, "yaml")
        else ()
    ):
        if in_shell or file.fails() or file.has_no_strict_parser():
            yield Mark(found.start(), 1, f"`{found[0]}` is a curly quote", "use a straight quote")


def _nul(file: _File) -> Iterator[Mark]:
    if file.language and "\0" not in file.edit.before.text:
        at = file.text.index("\0")
        fatal = (
            file.around(at) is None
            or file.language.name in ("python", "go", "shell")
            or file.fails()
        )
        yield Mark(at, 1, "the file holds a NUL byte", "remove it, or write it as an escape", fatal)


# Each finder runs only if the change wrote one of its clues.
_FINDERS: tuple[tuple[Callable[[_File], Iterator[Mark]], tuple[str, ...]], ...] = (
    (_conflict, ("<<<<<", ">>>>>", "SEARCH", "REPLACE")),
    (_divider, ("=======",)),
    (_fence, ("```",)),
    (_tool_tag, ("</", "DSML", "*** ", "<tool", "<function")),
    (_diff, ("@@ -", "+++ b/", "diff --git", "\\ No newline")),
    (_escaped_newlines, ("\\n",)),
    (_entities, ("&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&#")),
    (_curly_quotes, tuple("“”‘’")),
    (_nul, ("\0",)),
)


def first_mark(facts: Facts, edit: FileEdit) -> Mark | None:
    if edit.path.endswith(_QUOTING_FILES):
        return None
    if edit.after.binary:
        was_source = facts.language(edit.after) and edit.before.text and not edit.before.binary
        at = edit.after.text.find("\0")
        return Mark(at, 1, "the file is now binary", "restore its text") if was_source else None
    file, added = _File(facts, edit), edit.added_text
    finders = [finder for finder, clues in _FINDERS if any(map(added.__contains__, clues))]
    if re.search(r"\n *L?\d+ ?[\t|│→:]", added):
        finders.insert(0, _line_numbers)
    marks = [mark for finder in finders if (mark := next(finder(file), None))]
    return min(marks, key=lambda mark: (not mark.sure, mark.offset), default=_shebang(file))


def _shebang(file: _File) -> Mark | None:
    def ends_in_return(data: bytes) -> bool:
        return data.startswith(b"#!/") and data[:500].partition(b"\n")[0].endswith(b"\r")

    edit = file.edit
    if not ends_in_return(edit.after.data) or b"\r\n" in edit.before.data[:2000]:
        return None
    if edit.added and not file.facts.is_in(edit.after, "shell"):
        return None
    message = "the `#!` line ends in a carriage return, so the script cannot start"
    return Mark(
        0, len(edit.after.line(1)), message, "save the file with LF line endings", not edit.added
    )
