from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import STRING

MANUAL = """\
The file parsed before the change and no longer does.

This covers every reason other than a bracket: bad indentation, an unclosed string, a lost `;`, a
Java method outside its class, or Python syntax that is newer than the project's `requires-python`.

```diff
 def total(items):
     amount = sum(items)
-    return amount
+return amount
```

A tree-sitter grammar may reject valid code, so its complaint is only a warning until the language's
own parser confirms it, or the text [shows damage](languages.md#when-a-grammar-rejects-a-file).

It also covers XML that is not well formed, a template's block tags that do not pair, and
[code inside other files](languages.md#code-inside-other-files).

**Repair:** mend the line shown. If it looks right, look at the changed line that is shown with it.

**Blind spots:** a file that did not parse before is reported as unverified. Kotlin, Swift and Zig
only get a warning, and C, C++ and CSS only the check for an unclosed string or comment, because
their grammars reject valid code. Dart gets that check and one for backticks. Templates of code and
data are skipped.
"""


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    broken = facts.breakage(edit)
    if broken.state != "invalid":
        return
    diagnostic = broken.syntax_errors[0]
    at = _likeliest_place(edit, facts, diagnostic)
    help = (
        "mend the syntax here"
        if broken.proven
        else "check this line; the parser may be out of date"
    )
    if diagnostic.stricter_rule == "version":
        help = "use older syntax, or raise the oldest Python that the project declares"
    yield finding(
        "syntax-error",
        edit.after,
        at,
        diagnostic.message,
        help,
        severity="error" if broken.proven else "warning",
        cause=None if edit.added else edit.cause_near(at[0]),
    )


def _likeliest_place(edit: FileEdit, facts: Facts, diagnostic: SyntaxDiagnostic) -> tuple[int, int]:
    """A parser may only name a range of text. The first change within it is then the suspect."""
    if diagnostic.stricter_rule == "quote" or facts.syntax.is_in(edit.after, "shell"):
        if lost := _lost_quote(edit, facts, diagnostic):
            return lost
    if edit.added or edit.changed(diagnostic.line):
        return diagnostic.line, diagnostic.column
    for hunk in edit.hunks:
        if diagnostic.line <= hunk.after.start <= diagnostic.last_line:
            text = edit.after.line(hunk.after.start)
            return hunk.after.start, len(text) - len(text.lstrip()) + 1
    return diagnostic.line, diagnostic.column


def _lost_quote(
    edit: FileEdit, facts: Facts, diagnostic: SyntaxDiagnostic
) -> tuple[int, int] | None:
    """A string that lost its quote runs on to the quote that was meant to open the next one."""
    source, fallback = edit.after, None
    quote = source.line(diagnostic.line)[diagnostic.column - 1 :][:1]
    is_old = diagnostic.stricter_rule == "quote" and not edit.changed(diagnostic.line)
    for start, end, fill in facts.syntax.masked(source).spans:
        first, last = source.position(start), source.position(end)
        if first[0] > diagnostic.line:
            break
        if fill == STRING and last[0] > first[0] and edit.changed(first[0]):
            # The closing quote follows a word and a gap, and text follows it at once.
            if re.compile(r"""\S[ =(]["'`][^\s);|,]""").match(source.text, end - 3):
                return first
            if is_old and source.text[start] == quote:
                fallback = fallback or first
    return fallback


RULE = Rule("syntax-error", MANUAL, check, traits=Traits(damage=4, whole_file=True, parser=True))
