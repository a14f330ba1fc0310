"""Tells damaged code from valid code that a grammar does not know.

Grammars trail their languages, and in the same few ways: a keyword serves as a name, a literal has
a new spelling, or a phrase such as a modifier stands in a new place. Damage looks different: a
token is lost, doubled or stray, or one line does not follow from the last. So small edits are tried
where the parser stops, and the one that takes it furthest says which of the two this is.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from tree_sitter import Language, Parser, Tree

from editgate.records import NamedTuple
from editgate.syntax.grammar import Grammar
from editgate.syntax.lexer import STRING, Lexicon
from editgate.syntax.lexical import TOKEN
from editgate.syntax.trees import load

_LOST = (
    ";",
    ",",
    "x",
    "x;",
    "x,",
    "=",
    ".",
    ":",
    "+",
    "=>",
    "()",
    "<",
    ">",
    "|",
    "from",
    "fn",
    "type",
    "for",
    "const",
)
# These words give a statement its shape, so a stray one is never a modifier in a new place.
_STATEMENT_WORDS = frozenset(
    """break case catch class continue def do else elsif end export finally fn for from func function
    if import let match new package return switch throw try use var while""".split()
)
_NUMBER = r"\d[\d_]*_\d+[a-zA-Z]?|0[xX][\da-fA-F_]+[pP]\d+[a-zA-Z]?"
_CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
# How many tokens around the parser's stop are edited, and how many after it an edit must explain.
_BEHIND, _AHEAD = 12, 40


class _Edit(NamedTuple):
    start: int
    end: int
    text: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]


def damaged_line(grammar: Grammar, lexicon: Lexicon, text: str) -> int | None:
    """The first line that shows damage, in a text that the grammar rejects."""
    # With one byte to a character, the parser's offsets are the text's.
    text = re.sub(r"[^\0-\x7f]", lambda found: "x" if found[0].isalpha() else "\x7f", text)
    trial = _Trial(grammar, lexicon, text)
    if trial.stop is None:  # The fault was in a character that has just been replaced.
        return 1
    line = 1
    while trial.stop is not None:
        line = trial.text.count("\n", 0, trial.tokens[trial.stop].start()) + 1
        edit = trial.excuse(trial.stop)
        if edit is None:
            return line
        trial = _Trial(grammar, lexicon, edit.apply(trial.text))
    # The grammar accepts more than the language, such as a constructor that is called `if`.
    return line if grammar.inspect and any(grammar.inspect(trial.tree.root_node)) else None


class _Trial:
    """A text, the first token that the parser cannot take, and the edits that might get it past."""

    def __init__(self, grammar: Grammar, lexicon: Lexicon, text: str) -> None:
        self.grammar, self.text, self.code = grammar, text, lexicon.mask(text).code
        self.language = load(grammar.module, grammar.function)
        self.tree = Parser(self.language).parse(text.encode())
        self.tokens = list(re.finditer(TOKEN, self.code))
        self.words = [token[0] for token in self.tokens]
        self.stop = None
        error = self.tree.root_node
        if error.has_error and self.tokens:
            while not error.is_error and (inner := [c for c in error.children if c.has_error]):
                error = inner[0]
            no_edit = _Edit(error.start_byte, error.start_byte, "")
            reach = self._reach(no_edit, self._index(error.end_byte) + _AHEAD)
            self.stop = min(reach, len(self.tokens) - 1)

    def excuse(self, stop: int) -> _Edit | None:
        """The edit that shows a gap in the grammar, unless a slip explains as much."""
        reach = cache(lambda edit: self._reach(edit, stop + _AHEAD))
        near = range(max(stop - _BEHIND, 0), stop + 1)

        def best(edits: Iterable[_Edit]) -> _Edit | None:
            return max((edit for edit in edits if reach(edit) > stop + 1), key=reach, default=None)

        if respelling := best(self._respellings(near)):
            return respelling
        # New syntax lies within a construct. A line that cannot follow the last is a bad seam,
        # and to leave out a string would excuse any fault inside it.
        if self._starts_line(stop) or self.words[stop].startswith(STRING):
            return None
        omissions = list(self._omissions(near))
        if not (omission := best(omissions)):
            return None
        # A grammar reads a keyword that it does not expect as a name, so a slip would always fit.
        if modifier := best(filter(self._is_modifier, omissions)):
            return modifier
        if self.words[stop] == "," and re.fullmatch(
            r"\),.*\)", self.code[omission.start - 1 : omission.end]
        ):
            # One more item in a list. An edit further back would only make it another kind of list.
            near = near[-1:]
        is_slip = any(reach(slip) >= reach(omission) for slip in self._slips(near))
        return None if is_slip else omission

    def _respellings(self, near: range) -> Iterator[_Edit]:
        """Other ways to write the same program."""
        for at in near:
            if self.words[at] in self.grammar.soft_keywords.split():
                yield _Edit(*self.tokens[at].span(), "x")
            elif re.fullmatch(_NUMBER, self.words[at]):
                yield _Edit(*self.tokens[at].span(), "1")
        if pattern := self.grammar.optional_semicolon:
            start, end = self.tokens[near[-1]].span()
            if re.search(rf"(?:{pattern})\Z", self.code[self.text.rfind("\n", 0, start) + 1 : end]):
                yield _Edit(start, start, ";")

    def _omissions(self, near: range) -> Iterator[_Edit]:
        """Each run of tokens on the last one's line, with its brackets paired, that may be a phrase."""
        for first in reversed(near):
            closers: list[str] = []
            for at in range(first, min(near.stop + _BEHIND, len(self.words))):
                word = self.words[at]
                if at > first and self._starts_line(at):
                    break
                if word in _CLOSER:
                    closers.append(_CLOSER[word])
                elif closers and word == closers[-1]:
                    closers.pop()
                elif word in ")]}>;\x7f" or word in _STATEMENT_WORDS:
                    break
                if not closers and self._is_phrase(first, at + 1):
                    yield _Edit(self.tokens[first].start(), self.tokens[at].end(), " ")
            if self._starts_line(first):
                return

    def _is_phrase(self, first: int, stop: int) -> bool:
        words = self.words[first:stop]
        if self._starts_line(first):
            follows_cut = first > 0 and not re.match(r'[\w$"#;,()\[\]{}>]', self.words[first - 1])
            if follows_cut or self._starts_line(stop):
                return False
        if len(words) > 1:
            return not any(self._is_operand(a) and self._is_operand(b) for a, b in pairwise(words))
        is_suffix = words[0] in ("!", "?", "?.") and self._is_glued(first)
        return is_suffix or self._is_keyword(words[0])

    def _is_modifier(self, omission: _Edit) -> bool:
        """Whether it is one keyword before a declaration, as in `final int x`."""
        at = self._index(omission.start)
        if self._index(omission.end) != at + 1 or self._starts_line(at + 1):
            return False
        word, following = self.words[at], self.words[at + 1 : at + 3]
        is_doubled = word in (self.words[at - 1], *following)
        is_plain = not is_doubled and _STATEMENT_WORDS.isdisjoint(following)
        return is_plain and all(re.match(r"[#\w$]", w) for w in (word, *following))

    def _slips(self, near: range) -> Iterator[_Edit]:
        """The repairs of a stray token, and of a lost one where the spacing leaves room for it."""
        for at in reversed(near):
            previous, word = self.words[max(at - 1, 0)], self.words[at]
            start, end = self.tokens[at].span()
            is_apart = not (self._is_glued(at) and self._is_glued(at + 1))
            if word == previous or word in ",;.=:" or (self._is_operand(word) and is_apart):
                yield _Edit(start, end, " ")
            if not self._is_glued(at):
                yield from (_Edit(start, start, f" {lost} ") for lost in _LOST)
            elif not re.match(r'[\w$")\]}>]', previous) and previous + word != "?.(":
                yield _Edit(start, start, " x ")
            elif re.match(r'[\w$"]', word):
                yield from (_Edit(start, start, lost) for lost in ".,;")

    def _is_keyword(self, word: str) -> bool:
        is_known = word.isalpha() and self.language.id_for_node_kind(word, False)
        return bool(is_known) or word in self.grammar.soft_keywords.split()

    def _is_operand(self, word: str) -> bool:
        return re.match(r'[\w$"]', word) is not None and not self._is_keyword(word)

    def _is_glued(self, at: int) -> bool:
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end() == self.tokens[at].start()

    def _starts_line(self, at: int) -> bool:
        if not 0 < at < len(self.tokens):
            return True
        return "\n" in self.text[self.tokens[at - 1].end() : self.tokens[at].start()]

    def _index(self, offset: int) -> int:
        return bisect_right(self.tokens, offset, key=lambda token: token.end())

    def _reach(self, edit: _Edit, limit: int) -> int:
        """How many tokens the parser takes once the edit is made, up to a limit.

        A text that parses to its end counts as two more, since it explains more than any other.
        """
        is_whole = limit >= len(self.tokens)
        text = edit.apply(self.text if is_whole else self.text[: self.tokens[limit - 1].end()])
        # All that lies before the edit is reused.
        old, head = self.tree.copy(), self.text[: edit.start]
        point = head.count("\n"), len(head) - head.rfind("\n") - 1
        old.edit(edit.start, len(self.text), len(text), point, old.root_node.end_point, point)
        at = _failure(self.language, text, old)
        if at is None:
            return len(self.tokens) + 2 if is_whole else limit
        if at >= edit.start + len(edit.text):
            return self._index(at + edit.end - edit.start - len(edit.text))
        return self._index(min(at, edit.start))


def _failure(language: Language, text: str, old: Tree) -> int | None:
    """The offset at which a parse fails.

    A tree shows only how the parser recovered, which may be far from where it stopped. Its log has
    the place: it resumes a version of its stack only when every version has failed.
    """
    log: list[str] = []
    Parser(language, logger=lambda _, line: log.append(line)).parse(text.encode(), old)
    steps, failed, _ = "\n".join(log).partition("\nresume version")
    if not failed:
        return None
    points = re.findall(r"(?m)^process version.*row:(\d+), col:(\d+)", steps)
    row, column = max((int(row), int(column)) for row, column in points)
    return len(text) - len(text.split("\n", row)[-1]) + column
