"""Cuts out the statements that an edit touched, and says whether the rest of the file can matter."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from editgate.index.symbols import Import
from editgate.languages.python.ruff import Hints
from editgate.languages.python.stretches import stretches, without_comments
from editgate.languages.spec import Assumed, Excerpt
from editgate.model import diff
from editgate.model.change import FileEdit
from editgate.syntax.lexer import Lexicon

_DEFINES = ("def ", "async def ", "class ", "@")
_STAR = re.compile(r"import[\s\\]*\*")
_CLASS_HEAD = r"(?:@.*\s+)*class\b[^:]*: *\n(?: *\n)*(?=(?P<indent>[ \t]+)\S)"
_ALL_ROUND = bytes.maketrans(b"[{", b"((")
_NO_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))
# Past this share of a file, reading its parts costs as much as reading it whole.
_LARGEST_SHARE, _ALWAYS_SMALL = 0.5, 2000


class _Side:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        masked = lexicon.mask(text)
        self.is_closed = masked.unclosed is None
        self.text = text
        self.code = masked.code
        self._masked = masked

    def statements(self, start: int, end: int, indent: str = "") -> list[range]:
        """Those of one block, each with its decorators, its clauses and the comments after it."""
        code, starts, counted, depth = self.code, [start], start, 0
        opening = re.compile(rf"\n(?<!\\\n){indent}(?![\s)\]}}]|(?:else|elif|except|finally)\b)")
        is_decorated = code.startswith("@", start + len(indent))
        for found in opening.finditer(code, start, end):
            at = found.start() + 1
            flags = code[counted:at].encode(errors="ignore").translate(_ALL_ROUND, _NO_BRACKETS)
            depth, counted = depth + 2 * flags.count(b"(") - len(flags), at
            if depth == 0 and found.end() < end:
                if not is_decorated:
                    starts.append(at)
                is_decorated = code[found.end()] == "@"
        return [range(*ends) for ends in pairwise([*starts, end])]

    def texts(self, statements: Sequence[range]) -> list[str]:
        return [self.text[s.start : s.stop].rstrip() for s in statements]

    def without_comments(self, statement: range) -> object:
        return without_comments(self.text, self._masked, statement)

    def class_head(self, statement: range) -> re.Match[str] | None:
        head = re.compile(_CLASS_HEAD).match(self.code, statement.start, statement.stop)
        return head if head and head[0].count("(") == head[0].count(")") else None

    @cached_property
    def top(self) -> list[range]:
        return self.statements(0, len(self.code)) if self.code else []

    def may_bind(self, name: str) -> bool:
        """Whether the module's own scope may hold a name."""
        for found in re.finditer(rf"{name}(?<!\w{name})\b", self.code):
            lead = self.code[self.code.rfind("\n", 0, found.start()) + 1 : found.start()].split()
            if lead[-1:] in (["def"], ["class"]):
                return True
            around = self.top[bisect_right(self.top, found.start(), key=lambda s: s.start) - 1]
            is_called = self.code.startswith("(", found.end())
            if not (is_called or self.code.startswith(_DEFINES, around.start)):
                return True
        return "global" in self.code and bool(
            re.search(rf"\bglobal\b(?:.*\\\n)*.*\b{name}\b", self.code)
        )

    @cached_property
    def mocking(self) -> str:
        """The statements that tell whether `patch` is the one that names what it replaces."""
        plain = [s for s in self.top if not self.code.startswith(_DEFINES, s.start)]
        return "".join(f"{text}\n" for text in self.texts(plain) if "mock" in text)


class PythonExcerpts:
    def __init__(self, edit: FileEdit, lexicon: Lexicon) -> None:
        self._edit = edit
        self._lexicon = lexicon
        self.pairs = self._cut()
        self._text = "".join(text for pair in self.pairs or () for text in pair)
        whole = len(edit.before.text) + len(edit.after.text)
        is_large = len(self._text) > max(_ALWAYS_SMALL, _LARGEST_SHARE * whole)
        if is_large or "__all__" in self._text:
            self.pairs = None

    @cached_property
    def _whole(self) -> _Side:
        return _Side(self._edit.after.text, self._lexicon)

    def _cut(self) -> list[Excerpt] | None:
        pairs: list[Excerpt] = []
        for texts in stretches(self._edit, self._lexicon):
            old, new = (_Side(text, self._lexicon) for text in texts)
            if not (old.is_closed and new.is_closed):
                return None
            pairs += self._differing(old, new, old.top, new.top)
        return pairs

    def _differing(
        self,
        old: _Side,
        new: _Side,
        olds: Sequence[range],
        news: Sequence[range],
        head: str = "",
        indent: str = "",
    ) -> Iterator[Excerpt]:
        old_texts, new_texts = old.texts(olds), new.texts(news)
        for hunk in diff.hunks(old_texts, new_texts):
            was, now = ([n - 1 for n in numbers] for numbers in hunk)
            # Most of what stands in the same place is the same statement.
            while was and now and _first_line(old_texts[was[0]]) == _first_line(new_texts[now[0]]):
                yield from self._changed(old, new, olds[was.pop(0)], news[now.pop(0)], head, indent)
            if len(was) == len(now) == 1:
                yield from self._changed(old, new, olds[was[0]], news[now[0]], head, indent)
            elif was or now:
                texts = [old_texts[n] for n in was], [new_texts[n] for n in now]
                yield self._excerpt(*texts, head, indent)

    def _changed(
        self, old: _Side, new: _Side, was: range, now: range, head: str, indent: str
    ) -> Iterator[Excerpt]:
        old_head, new_head = (None, None) if head else (old.class_head(was), new.class_head(now))
        if old_head and new_head and old_head["indent"] == new_head["indent"]:
            head_text = new.text[now.start : new_head.end()]
            if old.text[was.start : old_head.end()] == head_text:
                inner = new_head["indent"]
                olds = old.statements(old_head.end(), was.stop, inner)
                news = new.statements(new_head.end(), now.stop, inner)
                yield from self._differing(old, new, olds, news, head_text, inner)
                return
        if old.without_comments(was) != new.without_comments(now):
            yield self._excerpt(old.texts([was]), new.texts([now]), head, indent)

    def _excerpt(self, was: list[str], now: list[str], head: str, indent: str) -> Excerpt:
        if any("patch" in text for text in (*was, *now)):
            head = self._whole.mocking + head
        before, after = (
            head + "\n".join(texts or [f"{indent}pass"] * bool(indent)) for texts in (was, now)
        )
        return Excerpt(before, after)

    def allows(self, assumed: Assumed, is_in_tree: Callable[[Import], bool]) -> bool:
        before, after = self._edit.before.text, self._edit.after.text
        if any(name in before and re.search(rf"\b{name}\b", before) for name in assumed.fresh):
            return False
        # A new name may hide one that a star import brought.
        end = after.find("*", after.rfind("import")) + 1 or len(after)
        code = self._whole.code if assumed.fresh and _STAR.search(after, 0, end) else ""
        for star in _STAR.finditer(code):
            lead = code[code.rfind("\n", 0, star.start()) + 1 : star.start()].split()
            if lead[:-1] != ["from"] or is_in_tree(Import(lead[1])):
                return False
        # One that is only ever called, and never follows `def` or `class`, needs no closer look.
        return not any(
            self._whole.may_bind(name)
            for name in assumed.built_in
            if re.search(rf"{name}(?<!\w{name})(?:(?![\w(])|(?<=[fs \t]\s{name}))", after)
        )

    def hints_agree(self, before: object, after: object) -> bool:
        """Whether ruff's complaints are the old ones, and have nothing to do with the excerpts."""
        if not isinstance(after, Hints) or not after.diagnostics:
            return isinstance(after, Hints)
        if not isinstance(before, Hints) or before.may_run_on_newer != after.may_run_on_newer:
            return False
        from editgate.languages.python.hosts import host_names

        old, new = self._edit.before, self._edit.after
        was, now = (
            [(d.code, source.line(d.line)[: d.column], _named(d.message)) for d in hs.diagnostics]
            for source, hs in ((old, before), (new, after))
        )
        words = set(re.findall(r"\w+", self._text))
        is_apart = not any(
            (code == "F601" and "{" in self._text) or name in words for code, _, name in now
        )
        return was == now and is_apart and host_names(old) == host_names(new)


def _first_line(text: str) -> str:
    return text.partition("\n")[0]


def _named(message: str) -> str:
    return message.partition("`")[2].partition("`")[0].rpartition(".")[2]
