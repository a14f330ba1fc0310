"""Which distribution may provide a module. Names often differ, so the matching is generous."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from os.path import dirname, join

OTHER_VERSIONS = frozenset(
    """aifc annotationlib asynchat asyncore audioop binhex cgi cgitb chunk compression crypt
    distutils dummy_threading formatter fpectl imghdr imp lib2to3 macpath mailcap msilib nis nntplib
    ossaudiodev parser pipes profiling smtpd sndhdr spwd sunau symbol telnetlib test tomllib uu
    xdrlib BaseHTTPServer ConfigParser Cookie HTMLParser Queue SimpleHTTPServer SocketServer StringIO
    Tkinter cPickle cStringIO commands cookielib httplib thread urllib2 urlparse xmlrpclib""".split()
)
"""The standard library of other versions of Python than the one that runs."""
AMBIENT = frozenset(
    """pip pkg_resources setuptools wheel sitecustomize usercustomize apt bmesh bpy dbus gdb gi js
    lldb mathutils maya micropython pyodide sublime sublime_plugin uwsgi vim""".split()
)
"""What an environment starts with, or the program that runs the code provides."""
NAMESPACES = frozenset(
    "azure backports collective google jaraco oslo plone ruamel sphinxcontrib zope".split()
)
"""Packages whose parts are distributions of their own."""
_VAGUE = frozenset(
    "api auth client cloud common contrib core lib py python python3 sdk tools types utils".split()
)
_SHARED_PARTS = frozenset(
    """apicore exceptions iam interface longrunning oauth2 protobuf resumablemedia rpc type""".split()
)
"""Parts of a namespace that its other parts bring in."""


def normal(name: str) -> str:
    name = name.lower().replace("_", "-").replace(".", "-")
    return re.sub("-+", "-", name) if "--" in name else name


def package_of(module: str) -> str:
    """The part of a module's name that a distribution stands for."""
    parts = module.split(".")
    depth = 1 + (parts[0] in NAMESPACES) + (parts[:2] == ["google", "cloud"])
    return ".".join(parts[:depth])


def may_provide(distribution: str, module: str) -> bool:
    """Whether installing a distribution may make a module importable."""
    top = normal(module.partition(".")[0]).strip("-")
    if module.partition(".")[0] in _known().get(distribution, ()):
        return True
    part = re.sub(r"_v\d\w*$|_", "", package_of(module).rpartition(".")[2])
    if top in NAMESPACES and part not in {top, *_VAGUE, *_SHARED_PARTS}:
        return distribution == top or part in distribution.replace("-", "")
    # A plugin, such as `pytest-cov`, brings in what it is named after.
    words = {*distribution.split("-"), distribution.replace("-", "")} - _VAGUE
    whole = top.replace("-", "")
    if whole in distribution.replace("-", "") and (len(whole) > 3 or distribution == top):
        return True
    if whole in words or any(_bare(word) == _bare(whole) for word in words):
        return True
    # `django-filter` has `django_filters`, but `django` has not, and nor has `django-redis`.
    own = [word for word in distribution.split("-")[1:] if word not in _VAGUE and len(word) > 3]
    return any(word in whole for word in own)


def likely_modules(distribution: str) -> set[str]:
    """Text that an import of the distribution is likely to hold."""
    words = {word for part in distribution.split("-") for word in (part, _bare(part))} - _VAGUE
    forms = {form for word in words for form in (word, word.capitalize(), word.upper())}
    return forms.union(_known().get(distribution, ()))


def resembling(distributions: Iterable[str], module: str) -> list[str]:
    """Among the hundreds in a lock file, sharing a word with the module would be mere chance."""
    known, core = _known(), _bare(normal(module.partition(".")[0]).replace("-", ""))
    return [name for name in distributions if name in known or core in name.replace("-", "")]


def _bare(word: str) -> str:
    """Without what only says that it is a library for Python."""
    return re.sub(r"^(?:python|py|lib)|(?:python|py|lib|s)?\d*$", "", word) or word


@cache
def _known() -> dict[str, frozenset[str]]:
    with open(join(dirname(__file__), "distributions.txt"), encoding="utf-8") as lines:
        rows = [line.split() for line in lines if not line.startswith("#")]
    return {row[0]: frozenset(row[1:]) for row in rows}
