"""Reads a Vue single-file component as Vue's compiler does."""

from __future__ import annotations

import re

from editgate.languages.components.code import Piece, camel_case
from editgate.languages.components.reader import VOID, Attribute, Malformed, Open, Reader, Tag
from editgate.model.tree import Tree
from editgate.syntax.grammar import Proof, SyntaxDiagnostic

# Vue 2 lets these go without an end tag. Vue 3 does not.
_END_WAS_OPTIONAL = frozenset("colgroup dd dt li p td tfoot th thead tr".split())
_BUILT_IN = frozenset(
    "Component KeepAlive RouterLink RouterView Suspense Teleport Transition TransitionGroup".split()
)
_DIRECTIVE = re.compile(r"(?:v-(?P<name>[\w-]+):?|(?P<sign>[:.@#]))(?P<argument>\[.*\]|[^.]*)")
_SIGNS = {":": "bind", ".": "bind", "@": "on", "#": "slot"}
_LOOP = re.compile(r"(?s)\s*(?:\([\s,]*(.*?)\)|(.*?))\s+(?:in|of)\s+(?=\S)")


class VueReader(Reader):
    tag_end = re.compile(r"\s*+(?:(/?)\s*+>|(?=</))")
    _verbatim_from: int | None = None
    """The depth of the open element that has `v-pre`."""

    def label(self) -> str:
        has_setup = any(tag.get("setup") is not None for tag, _ in self.scripts)
        return "$markup" if has_setup else "$options"

    def diagnostic(self, place: tuple[int, int], error: Malformed) -> SyntaxDiagnostic:
        only_in_vue_3 = error.proof == "if-it-passed-before"
        found = super().diagnostic(place, error)
        return found._replace(is_allowed=_uses_vue_2) if only_in_vue_3 else found

    def brace(self) -> None:
        start = self.at
        self.at += 1
        if self.open and self._verbatim_from is None and self.text.startswith("{{", start):
            self.skip_to("}}", start, "`{{`")
            self.code.expression(_decoded(Piece(self.text[start + 2 : self.at - 2], start + 2)))

    def cut_off(self, tag: str, at: int) -> Malformed:
        error = super().cut_off(tag, at)
        if not self.open and self.at == at + len(tag) + 1:  # The compiler takes it for text.
            error.proof = "never"
        return error

    def attribute(self, tag: str) -> Attribute | None:
        attribute = super().attribute(tag)
        if attribute and (stray := re.search(r"""^[^[]*?(["'<])""", attribute.name.text)):
            message = f"`{stray[1]}` cannot be part of an attribute's name"
            raise Malformed(attribute.name.at, message, "if-it-passed-before")  # Vue 2 reads on.
        return attribute

    def start_tag(self, tag: Tag) -> None:
        if not self.open:
            self._block(tag)
            return
        if self._verbatim_from is None and tag.get("v-pre") is not None:
            self._verbatim_from = len(self.open)
        scopes = self._element(tag) if self._verbatim_from is None else 0
        self.open.append(Open(tag.name, tag.at, scopes))
        if tag.closes_itself or tag.name in VOID:
            self.close()
        elif tag.name in ("script", "style", "textarea", "title") and not self._is_in_svg():
            self.raw_text(tag, has_expressions=tag.name in ("textarea", "title"))
            self.close()

    def _is_in_svg(self) -> bool:
        return any(element.name == "svg" for element in self.open)

    def _block(self, tag: Tag) -> None:
        if tag.closes_itself:
            return
        if tag.name in VOID:  # The compiler ignores the rest of the file.
            raise Malformed(tag.at, f"`<{tag.name}>` stands outside the template", "never")
        if tag.name == "template" and tag.get("lang") in (None, "", "html"):
            self.open.append(Open(tag.name, tag.at, 0))
        else:
            self.raw_text(tag)

    def end_tag(self, name: str, at: int) -> None:
        if not any(element.name.lower() == name.lower() for element in reversed(self.open)):
            proof: Proof = "if-it-passed-before" if name in VOID or name == "p" else "always"
            raise Malformed(at, f"`</{name}>` closes nothing", proof)
        if (last := self.open[-1]).name.lower() != name.lower():
            error = last.unclosed()
            error.proof = "if-it-passed-before" if last.name in _END_WAS_OPTIONAL else "always"
            raise error
        self.close()

    def close(self) -> None:
        super().close()
        if self._verbatim_from == len(self.open):
            self._verbatim_from = None

    def _element(self, tag: Tag) -> int:
        """Writes what a tag uses, and returns the number of scopes that it opened."""
        name = camel_case(tag.name)
        name = name if "." in name else name[0].upper() + name[1:]
        if name not in _BUILT_IN and (tag.name[0].isupper() or "-" in tag.name or "." in name):
            # A name with a hyphen may also be a custom element's.
            self.code.name(Piece(name, tag.at + 1), "$element" if "-" in tag.name else "$component")
        attributes = sorted(tag.attributes, key=lambda attribute: attribute.name.text != "v-for")
        binds = [self._binding(attribute, tag.name) for attribute in attributes]
        for attribute, is_binding in zip(attributes, binds, strict=True):
            if not is_binding:
                self._directive(attribute)
        return sum(binds)

    def _binding(self, attribute: Attribute, tag: str) -> bool:
        """Opens a scope, if the attribute declares the variables of a loop or a slot."""
        if not attribute.values:
            return False
        name, value = attribute.name.text, _decoded(attribute.values[0])
        if name == "v-for" and (loop := _LOOP.match(value.text)):
            self.code.expression(value.part(loop.end()))
            self.code.enter(value.part(*loop.span(loop.lastindex or 0)))
        elif name.startswith(("#", "v-slot", "slot-scope")) or (tag, name) == ("template", "scope"):
            self.code.enter(value)
        else:
            return False
        return True

    def _directive(self, attribute: Attribute) -> None:
        if not (found := _DIRECTIVE.match(attribute.name.text)):
            return
        kind = found["name"] or _SIGNS[found["sign"]]
        argument = attribute.name.part(*found.span("argument"))
        if argument.text.startswith("["):
            self.code.expression(argument.part(1, -1))
        if attribute.values is None:
            if kind == "bind":  # `:user-id` is short for `:user-id="userId"`.
                self.code.name(argument._replace(text=camel_case(argument.text)))
            return
        value = _decoded(attribute.values[0])
        is_value = re.match(r"\s*(?:\{|(?:async\s+)?function\b|\w*\s*$)", value.text)
        if kind == "on" and not is_value:
            self.code.enter()
            self.code.write(value)
            self.code.leave()
        else:
            self.code.expression(value)


def _uses_vue_2(tree: Tree, path: str) -> bool:
    from editgate.languages.javascript.packages import Packages

    wanted = Packages(tree).dependencies(path)
    versions = (wanted.get(name, "").lstrip("^~>= ") for name in ("vue", "nuxt"))
    return "vue-template-compiler" in wanted or any(v.startswith("2") for v in versions)


def _decoded(piece: Piece) -> Piece:
    """With `&lt;` and its like replaced by what they stand for."""

    def character(entity: re.Match[str]) -> str:
        from html import unescape

        return unescape(entity[0])

    return piece._replace(text=re.sub(r"(?<!&)&#?\w+;", character, piece.text))
