"""The templates and static files that Python code names."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import Text
from editgate.languages.paths.literals import literal
from editgate.languages.paths.mention import Mention
from editgate.languages.paths.module import Call, Module
from editgate.syntax.nodes import ancestors, text_of

_RENDERS = """render render_template stream_template render_to_string render_to_response get_template
TemplateResponse SimpleTemplateResponse inclusion_tag""".split()


def read(module: Module) -> Iterator[Mention]:
    for target, value in module.assigned:
        if "template" in target.lower() and (text := literal(module.tree, value)):
            yield template(text, f"`{target}`", sure=target == "template_name")
    for call in module.calls.values():
        if text := call.text(None, "template_name"):
            yield template(text, "`template_name`")
        elif call.name == "url_for" and call.text(0) == "static":
            yield from (static(t, "`url_for`") for t in [call.text(None, "filename")] if t)
        # A project's own wrapper may add a folder to the name.
        elif call.name in _RENDERS or "render" in call.name:
            text = call.text(0) or call.text(1)
            if text and not _may_be_absent(call):
                yield template(text, f"`{call.name}`", sure=call.name in _RENDERS)


def template(text: Text, by: str, *, sure: bool = True) -> Mention:
    return Mention(text, text.at, by, (), "error" if sure else "warning", under="template")


def static(text: Text, by: str) -> Mention:
    """A build, or a package, may supply it."""
    return Mention(text, text.at, by, (), "warning", under="static")


def _may_be_absent(call: Call) -> bool:
    guards = (n for n in ancestors(call.node) if n.type in ("try_statement", "with_statement"))
    errors = ("TemplateNotFound", "TemplateDoesNotExist")
    return any(error in text_of(guard) for guard in guards for error in errors)
