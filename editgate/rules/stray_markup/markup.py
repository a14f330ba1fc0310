"""Marks that a reply, a listing or a merge leaves in a file."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby

from editgate.model.change import FileEdit
from editgate.policy.fixtures import is_test_data
from editgate.rules.facts import Facts
from editgate.rules.stray_markup.artifacts import Artifact
from editgate.rules.stray_markup.encoding import encoding_artifacts
from editgate.syntax.lexer import COMMENT

PROSE = (".md", ".markdown", ".mdx", ".mdc", ".rst", ".txt", ".adoc", ".org", ".tex")
_TABLES = (".tsv", ".csv", ".psv", ".dat", ".tab")
_QUOTING_FILES = (".patch", ".diff", ".rej", ".orig", ".snap", ".golden", ".ambr")
_KEEP_ONE_SIDE = "keep the lines that are meant to stay, and remove the markers"
_TOOL_TAGS = (
    r"(?:\w+:)?(?:content|write_to_file|replace_in_file|file_text|file_contents?|new_str(?:ing)?"
    r"|old_str(?:ing)?|parameter|invoke|function_calls|function_results?|tool_calls?|tool_use"
    r"|function|thinking|think|diff|file|code|result|output|answer|edit|patch|search|replace)"
)


class _File:
    def __init__(self, facts: Facts, edit: FileEdit) -> None:
        self.facts = facts
        self.edit = edit
        self.text = edit.after.text
        language = facts.syntax.language(edit.after)
        self.language = None if language and language.is_markup else language

    def new(self, pattern: str) -> Iterator[re.Match[str]]:
        """Matches on lines that the change wrote, and that the file did not hold before."""
        old = set() if self.edit.added else set(self.edit.before.lines)
        matches = re.finditer(pattern, self.text, re.MULTILINE)
        for line, on_line in groupby(matches, lambda found: self.line(found.start())):
            if self.edit.after.line(line) not in old:
                yield from on_line

    def new_in_code(self, pattern: str) -> Iterator[re.Match[str]]:
        return (found for found in self.new(pattern) if self.around(found.start()) is None)

    def line(self, offset: int) -> int:
        return self.edit.after.position(offset)[0]

    def around(self, offset: int) -> str | None:
        """The mask of the string or comment that an offset lies in, if any."""
        masked = self.facts.syntax.masked(self.edit.after)
        if span := masked.span_around(offset):
            return span[2]
        hidden = masked.code[offset] == COMMENT and not self.text[offset].isspace()
        return COMMENT if hidden else None

    def is_in(self, *languages: str) -> bool:
        return self.facts.syntax.is_in(self.edit.after, *languages)

    def has_no_strict_parser(self) -> bool:
        grammar = self.language.grammar if self.language else None
        return grammar is not None and grammar.trust != "blocks"

    def is_for_tests(self) -> bool:
        """Tests and their data hold damaged text on purpose."""
        tests = self.language.tests if self.language else None
        return is_test_data(self.edit.path) or bool(tests and tests.may_be_in(self.edit.after))

    def fails(self) -> bool:
        return self.facts.breakage(self.edit).state in ("unbalanced", "invalid", "never-parsed")

    def held_before(self, lines: list[str]) -> int:
        return len({line.strip() for line in lines} & self._old_lines)

    @cached_property
    def _old_lines(self) -> set[str]:
        return {line.strip() for line in self.edit.before.lines} - {""}


def _at(found: re.Match[str], message: str) -> Artifact:
    return Artifact(found.start(), len(found[0]), message)


def _fence_lines(text: str) -> Iterator[int]:
    """Where Markdown's fenced blocks open and close. Only a bare fence at least as long closes one."""
    opener = ""
    for found in re.finditer(
        r"(?m)^ *(?P<fence>```+|~~~+(?= ?\w))(?P<info>.*)|^ *(?P<tildes>~~~+)$", text
    ):
        fence = found["fence"] or found["tildes"]
        closes = opener and fence.startswith(opener) and not (found["info"] or "").strip()
        if closes or (not opener and found["fence"]):  # Bare tildes may underline a title.
            opener = "" if closes else fence
            yield found.start()


def _conflict(file: _File) -> Iterator[Artifact]:
    is_prose = file.edit.path.endswith(PROSE)
    has_divider = "\n=======\n" in file.text
    quoted_ones_count = has_divider and "<<<<<<<" not in file.edit.before.text
    fences = list(_fence_lines(file.text)) if is_prose else []
    for found in file.new(r"^(?:<{7}|>{7})(?: \S.*)?$|^[<>+-]{5,9} (?:SEARCH|REPLACE)[ \t]*$"):
        is_edit = found[0].rstrip().endswith(("SEARCH", "REPLACE"))
        around, fenced = file.around(found.start()), bisect(fences, found.start()) % 2
        if (around or fenced) and (is_edit or not quoted_ones_count):
            continue
        if " " in found[0] or file.language or has_divider:
            what = "an edit marker" if is_edit else "a conflict marker"
            sure = around in (None, COMMENT) and not fenced and not (is_edit and is_prose)
            yield _at(found, f"{what} was left in the file")._replace(
                help=_KEEP_ONE_SIDE, sure=sure
            )


def _indented_conflict(file: _File) -> Iterator[Artifact]:
    """git never indents a marker. A formatter may, and so does a text that shows one."""
    markers = ("<<<<<<< ", ">>>>>>> ")
    if any(map(file.edit.before.text.__contains__, markers)):
        return
    is_prose, is_pair = file.edit.path.endswith(PROSE), all(map(file.text.__contains__, markers))
    masked, fences = file.facts.syntax.masked(file.edit.after), list(_fence_lines(file.text))
    for found in file.new(r"^([ \t]+)(?:<{7}|>{7}) [^\s<>][^<>\n]*$"):
        at = found.end(1)
        is_shown = (
            masked.span_around(at)
            or bisect(fences, at) % 2
            or _is_preformatted(file.text[:at])
            or (is_prose and (is_pair or len(found[1].expandtabs(4)) >= 4))
            or (file.is_for_tests() and not file.fails())
        )
        if not is_shown:
            # A real conflict has, on one of its sides, lines that the file held before.
            sides = file.text[at:].partition(markers[1])[0].split("\n")
            is_left_over = bool(file.held_before(sides)) if is_pair else not file.edit.added
            sure = not is_prose and (is_left_over or file.fails())
            message = "a conflict marker was left in the file"
            yield Artifact(at, found.end() - at, message, _KEEP_ONE_SIDE, sure)


def _is_preformatted(before: str) -> bool:
    """Whether a text ends inside an element that shows code."""
    slashes = re.findall(r"(?i)<(/?)(?:pre|code\w*|samp|textarea|programlisting)[\s>]", before)
    return slashes.count("") > slashes.count("/")


def _replacement_character(file: _File) -> Iterator[Artifact]:
    from editgate.rules.stray_markup.overwritten import replaced_letters

    for artifact in replaced_letters(file.edit):
        yield artifact._replace(sure=artifact.sure and not file.is_for_tests())


def _redaction(file: _File) -> Iterator[Artifact]:
    if not (file.edit.path.endswith((*PROSE, ".example", ".sample")) or file.is_for_tests()):
        from editgate.rules.stray_markup.overwritten import redactions

        yield from (mark for mark in redactions(file.edit) if file.around(mark.offset) != COMMENT)


def _divider_or_diff(file: _File) -> Iterator[Artifact]:
    diff = r"@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@|\+\+\+ b/\S+|diff --git a/\S+|\\ No newline at end"
    for found in file.new_in_code(rf"^(?:=======$|{diff})"):
        if file.fails() or file.has_no_strict_parser():
            what = "a conflict or edit marker" if found[0][0] == "=" else "a line of a diff"
            yield _at(found, f"{what} was left in the file")


def _fence(file: _File) -> Iterator[Artifact]:
    wrapped = file.text.startswith("```") and file.text.rstrip().endswith("\n```")
    if file.language or (wrapped and not file.edit.path.endswith(PROSE)):
        for found in file.new_in_code(r"^[ \t]*```+[\w+#.:/-]*[ \t]*$"):
            if found[0][0] == "`" or not file.is_in("yaml") or file.fails():
                yield _at(found, "a Markdown fence was written into the file")


def _tool_tag(file: _File) -> Iterator[Artifact]:
    envelope = r"</?[|｜]+DSML[|｜].*|^\*\*\* (?:(?:Begin|End) Patch|(?:Add|Update) File: .*)$"
    is_code = file.language is not None and not file.is_in("notebook", "vue", "svelte")
    for found in file.new_in_code(
        rf"{envelope}|^[ \t]*(?:</?{_TOOL_TAGS}(?:[ =][^<>\n]*)?>)+[ \t]*$"
    ):
        rest = file.text[found.start() : found.start() + 500]
        closes_the_file = len(rest) < 500 and not re.sub(r"</[\w:]+>|\s", "", rest)
        unopened = (
            closes_the_file and f"<{found[0].strip('</> ').partition('>')[0]}" not in file.text
        )
        if unopened or (is_code and (file.fails() or file.has_no_strict_parser())):
            yield _at(found, "a tool-call tag was written into the file")


def _line_numbers(file: _File) -> Iterator[Artifact]:
    number = r" *L?(\d{1,6}) ?(\t|\||│|→|: ?)"
    for found in file.new_in_code(rf"^{number}(?=.*\n{number})"):
        first, start = file.line(found.start()), int(found[1])
        rows = [re.match(number, line) for line in file.edit.after.lines[first - 1 : first + 5]]
        run = [row for n, row in enumerate(rows) if row and int(row[1]) == start + n]
        may_be_keys = ":" in found[2]
        if len(run) < 2 or (may_be_keys and first != start):
            continue
        whole_listing = first == start == 1 and len(run) == len(rows) and not may_be_keys
        was_there = file.held_before([row.string[row.end() :] for row in run]) > 1
        sure = True
        if file.language is None:  # A table or a list may be numbered on purpose.
            whole_listing &= found[2] in "│→"
            was_there &= first == start and not file.edit.path.endswith(_TABLES)
            sure = not file.edit.path.endswith(PROSE)
        if whole_listing or was_there or file.fails():
            help = "remove the number from the start of each line"
            yield _at(found, "line numbers were copied into the file")._replace(
                help=help, sure=sure
            )


def _escaped_newlines(file: _File) -> Iterator[Artifact]:
    outside_strings = (m for m in file.new(r"\\n") if file.around(m.start()) in (None, COMMENT))
    for line, on_line in groupby(outside_strings, lambda found: file.line(found.start())):
        found, parts = next(on_line), file.edit.after.line(line).split("\\n")
        joined = len(parts) > 2 and file.held_before(parts[:1]) and file.held_before(parts) > 1
        in_code = file.around(found.start()) is None and not file.is_in("shell", "yaml")
        if joined or (in_code and file.fails()):
            help = "replace each with a real line break"
            yield _at(found, "line breaks were written as `\\n`")._replace(help=help)


def _entities(file: _File) -> Iterator[Artifact]:
    if file.is_in("yaml", "vue", "svelte"):
        return
    tolerant = file.has_no_strict_parser() or file.is_in("shell")
    for found in file.new_in_code(r"&(?:lt|gt|amp|quot|apos|#39|#x27|#34);"):
        from html import unescape

        line = file.edit.after.line(file.line(found.start()))[:1000]
        unmistakable = tolerant and re.search(r"&quot;|&amp;&amp;|[-=2]&gt;|\w&lt;\w", line)
        if unmistakable or file.fails() or file.held_before([unescape(line)]):
            help = f"write `{unescape(found[0])}` itself"
            yield _at(found, f"`{found[0]}` is HTML-escaped source")._replace(help=help)


def _all_escaped(file: _File) -> Iterator[Artifact]:
    """With no parser to ask, a file is known to be escaped only if no real tag is left in it."""
    has_parser = file.language is not None and not file.is_in("vue", "svelte")
    if (
        has_parser
        or "<" in file.text
        or file.edit.path.endswith(PROSE)
        or "&lt;" in file.edit.before.text
    ):
        return
    from html import unescape

    was_markup = file.held_before([unescape(line) for line in file.edit.after.lines if "&" in line])
    if was_markup or (
        file.text.lstrip().startswith("&lt;") and file.text.rstrip().endswith("&gt;")
    ):
        for found in file.new("&lt;"):
            artifact = _at(found, "`&lt;` is HTML-escaped source")
            yield artifact._replace(help="write `<` itself", sure=not file.edit.added)


def _curly_quotes(file: _File) -> Iterator[Artifact]:
    if file.is_in("yaml", "vue", "svelte"):
        return
    # Where words need no quotes, a curly one is only wrong if it was meant as a quote.
    in_shell = file.is_in("shell")
    for found in file.new_in_code(
        r"(?<==)[“‘]|[“‘](?=\$)|(?<= -\w )[“‘]" if in_shell else "[“”‘’]"
    ):
        if in_shell or file.fails() or file.has_no_strict_parser():
            yield _at(found, f"`{found[0]}` is a curly quote")._replace(help="use a straight quote")


def _nul(file: _File) -> Iterator[Artifact]:
    if "\0" not in file.edit.before.text:
        at = file.text.index("\0")
        fatal = file.around(at) is None or file.is_in("python", "go", "shell") or file.fails()
        yield Artifact(
            at, 1, "the file holds a NUL byte", "remove it, or write it as an escape", fatal
        )


# Each finder runs only if the change wrote one of its clues.
_Finder = Callable[[_File], Iterator[Artifact]]
_IN_ANY_TEXT: dict[_Finder, tuple[str, ...]] = {
    _conflict: ("<<<<<", ">>>>>", "SEARCH", "REPLACE"),
    _indented_conflict: ("<<<<<<< ", ">>>>>>> "),
    _replacement_character: ("\ufffd",),
    _redaction: ("REDACTED", "edacted", "[MASKED]", "[FILTERED]", "***"),
    _fence: ("```",),
    _all_escaped: ("&lt;",),
    _tool_tag: ("</", "DSML", "*** ", "<tool", "<function"),
}
_IN_CODE: dict[_Finder, tuple[str, ...]] = _IN_ANY_TEXT | {
    _divider_or_diff: ("=======", "@@ -", "+++ b/", "diff --git", "\\ No newline"),
    _escaped_newlines: ("\\n",),
    _entities: ("&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&#"),
    _curly_quotes: tuple("“”‘’"),
    _nul: ("\0",),
}


def first_artifact(facts: Facts, edit: FileEdit) -> Artifact | None:
    if edit.path.endswith(_QUOTING_FILES):
        return None
    if edit.after.binary:
        was_source = _File(facts, edit).language and edit.before.text and not edit.before.binary
        at = edit.after.text.find("\0")
        return Artifact(at, 1, "the file is now binary", "restore its text") if was_source else None
    file, added = _File(facts, edit), edit.added_text
    table = _IN_CODE if file.language else _IN_ANY_TEXT
    finders = [finder for finder, clues in table.items() if any(map(added.__contains__, clues))]
    if re.search(r"\n *L?\d+ ?[\t|│→:]", added):
        finders.insert(0, _line_numbers)
    artifacts = [artifact for finder in finders if (artifact := next(finder(file), None))]
    artifacts += encoding_artifacts(facts, edit)
    return min(artifacts, key=lambda artifact: (not artifact.sure, artifact.offset), default=None)
