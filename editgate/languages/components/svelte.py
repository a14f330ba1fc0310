"""Reads a Svelte component. It accepts what the compiler of Svelte 4 or of Svelte 5 does."""

from __future__ import annotations

import re

from editgate.languages.components.code import Piece
from editgate.languages.components.reader import VOID, Attribute, Malformed, Open, Reader, Tag
from editgate.languages.javascript.lexicon import PLAIN

# For each element whose end tag may be left out, the start tags that end it.
_ENDED_BY = {
    name: enders.split()
    for names, enders in {
        "li": "li",
        "dt dd": "dt dd",
        "p": """address article aside blockquote div dl fieldset footer form h1 h2 h3 h4 h5 h6
            header hgroup hr main menu nav ol p pre section table ul""",
        "rt rp": "rt rp",
        "optgroup": "optgroup",
        "option": "option optgroup",
        "thead tbody": "tbody tfoot",
        "tfoot": "tbody",
        "tr": "tr tbody",
        "td th": "td th tr",
    }.items()
    for name in names.split()
}
_BRANCHES = {"else": ("#if", "#each"), "then": ("#await",), "catch": ("#await",)}
_NAMES_A_FUNCTION = ("use", "transition", "in", "out", "animate")
_HAS_SHORTHAND = ("bind", "class", "style")
_PLAIN_BRACES = re.compile(r"""\{(\s*/\w+\s*|[^{}"'`/]*)\}""")
_KEYWORD = re.compile(r"\s*(?:([#:/@])(\w+)|(?:const|let)(?=\s))")
_COMMENT = re.compile(r"(?s)\s*(?://[^\n]*|/\*.*?\*/)")
_BEFORE_BRACE = re.compile(r"\s*(?=\{)")
_QUOTE = re.compile("[\"']")
_TEXT_UNTIL = {
    '"': re.compile('[^"{]*'),
    "'": re.compile("[^'{]*"),
    "": re.compile(r"(?:(?!/>)[^\s>{])*"),
}


class SvelteReader(Reader):
    def brace(self) -> None:
        start, piece = self.at, self._braces()
        if not (found := _KEYWORD.match(piece.text)):
            self.code.expression(piece)
            return
        sign, word, rest = found[1], found[2], piece.part(found.end())
        if sign == "#":
            self._start_block(word, rest)
            self.open.append(Open(f"#{word}", start, 1))
        elif sign == ":":
            self._branch(word, rest, start)
        elif sign == "/":
            self._end_block(word, start)
        elif word in ("const", None):  # Unlike `const`, these may be read above their lines.
            self.code.write("var ", rest, ";\n")
        else:
            self.code.expression(rest)

    def _braces(self) -> Piece:
        """Reads from a `{` to its partner, past any in strings and comments."""
        start = self.at + 1
        if found := self.take(_PLAIN_BRACES):
            return Piece(found[1], start)
        size, is_whole = 128, False
        while not is_whole:  # What follows is no JavaScript, so little of it is lexed.
            size, is_whole = 2 * size, start + 2 * size >= len(self.text)
            masked, depth = PLAIN.mask(self.text[start : start + size]), 0
            # A token that the end of this part cuts in two may be misread, so stay clear of it.
            for brace in re.finditer("[{}]", masked.code[: masked.unclosed]):
                depth += 1 if brace[0] == "{" else -1
                if depth < 0 and not is_whole and brace.end() > size // 2:
                    break
                if depth < 0:
                    self.at = start + brace.end()
                    return Piece(self.text[start : self.at - 1], start)
        raise Malformed(start - 1, "`{` is never closed")

    def _start_block(self, word: str, head: Piece) -> None:
        code, outline = self.code, _outline(head.text)
        if word == "snippet" and (name := re.match(r"\s*[\w$]+", outline)):
            code.write("var ", head.part(0, name.end()), ";\nasync ", head.part(name.end()))
            code.write(" => {\n")
        elif word == "each" and (
            split := re.match(r"(?s)(.*)\sas\b", outline) or re.match(r"([^,]*),", outline)
        ):
            key = re.compile(r"\(\s*\)\s*$").search(outline, split.end())
            code.expression(head.part(0, split.end(1)))
            code.enter(head.part(split.end(), key.start() if key else None))
            if key:
                code.expression(head.part(key.start()))
        elif word == "await" and (split := re.search(r"\s(?:then|catch)\b", outline)):
            code.expression(head.part(0, split.start()))
            code.enter(head.part(split.end()))
        else:
            code.expression(head)
            code.enter()

    def _branch(self, word: str, rest: Piece, at: int) -> None:
        if not self.open or self.open[-1].name not in _BRANCHES.get(word, ()):
            raise self._misplaced(f"{{:{word}}}", at, _BRANCHES.get(word, ()))
        self.code.leave()
        if condition := re.match(r"\s+if\b", rest.text):
            self.code.expression(rest.part(condition.end()))
        self.code.enter("" if word == "else" else rest)

    def _end_block(self, word: str, at: int) -> None:
        if self.open and self.open[-1].name in _ENDED_BY:  # Only Svelte 4 allows this.
            self.close()
        if not self.open or self.open[-1].name != f"#{word}":
            raise self._misplaced(f"{{/{word}}}", at, (f"#{word}",))
        self.close()

    def _misplaced(self, shown: str, at: int, partners: tuple[str, ...]) -> Malformed:
        if any(item.name in partners for item in self.open):
            return self.open[-1].unclosed()
        return Malformed(at, f"`{shown}` belongs to nothing that is open")

    def attribute(self, tag: str) -> Attribute | None:
        nameless = Piece("", self.at)
        if self.take(_COMMENT):
            return Attribute(nameless, None)
        if not self.take(_BEFORE_BRACE):
            return super().attribute(tag)
        piece = self._braces()
        attach = re.match(r"\s*@attach\b", piece.text)
        return Attribute(nameless, [piece.part(attach.end() if attach else 0)])

    def value(self, tag: str) -> list[Piece]:
        if tag in ("script", "style", "template") and not self.open:
            return super().value(tag)
        start, pieces = self.at, []
        quote = found[0] if (found := self.take(_QUOTE)) else ""
        while self.take(_TEXT_UNTIL[quote]) and self.text.startswith("{", self.at):
            pieces.append(self._braces())
        if quote and not self.take(_QUOTE):
            raise Malformed(start, "this attribute's quote is never closed")
        return pieces

    def start_tag(self, tag: Tag) -> None:
        if self.open and tag.name in _ENDED_BY.get(self.open[-1].name, ()):
            self.close()
        # A preprocessor turns a template in another language into markup.
        if not self.open and tag.name in ("script", "style", "template"):
            if tag.closes_itself:
                return
            if tag.name == "template" and tag.get("lang") in (None, "html"):
                self.open.append(Open(tag.name, tag.at, 0))
            else:
                self.raw_text(tag)
            return
        self.open.append(Open(tag.name, tag.at, self._element(tag)))
        if tag.closes_itself or tag.name in VOID or tag.name in ("command", "keygen"):
            self.close()
        elif tag.name in ("script", "style", "textarea"):
            self.raw_text(tag, has_expressions=tag.name == "textarea")
            self.close()

    def end_tag(self, name: str, at: int) -> None:
        """An end tag also ends the plain elements that are open inside it."""
        if not any(item.name == name for item in reversed(self.open)):
            raise Malformed(at, f"`</{name}>` closes nothing")
        while (last := self.open[-1]).name != name:
            if _is_component(last.name) or last.name.startswith(("#", "svelte:")):
                raise last.unclosed()
            self.close()
        self.close()

    def _element(self, tag: Tag) -> int:
        """Writes what a tag uses, and returns the number of scopes that it opened."""
        code, scopes = self.code, 0
        if _is_component(tag.name):
            code.name(Piece(tag.name, tag.at + 1), "$component")
        if _is_component(tag.name) or tag.name.startswith("svelte:"):
            code.enter()
            scopes += 1
        for name, values in sorted(tag.attributes, key=lambda a: a.name.text[:4] != "let:"):
            kind, _, rest = name.text.partition(":")
            subject = Piece(rest.partition("|")[0], name.at + len(kind) + 1)
            if kind == "let" and rest:
                code.enter(*(values or [subject] * ("-" not in rest)))
                scopes += 1
                continue
            if kind in _NAMES_A_FUNCTION or (kind in _HAS_SHORTHAND and values is None):
                code.name(subject)
            for value in values or ():
                code.expression(value)
        return scopes


def _is_component(name: str) -> bool:
    return name[0].isupper() or "." in name


def _outline(text: str) -> str:
    """The code with its strings, its comments and all that is inside brackets blanked."""
    depth, kept = 0, []
    for character in PLAIN.mask(text).code:
        depth -= character in ")]}"
        kept.append(" " if depth else character)
        depth += character in "([{"
    return "".join(kept)
