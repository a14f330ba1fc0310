"""Names that a program gives to the Python files that it runs."""

from __future__ import annotations

import re

from editgate.model.source import Source

_IPYTHON = "display get_ipython In Out _ __ ___"
_DATABRICKS = "dbutils displayHTML display dlt getArgument sc spark sql sqlContext table udf"
_SCONS = """ARGLIST ARGUMENTS Action AddOption Alias AllowSubstExceptions AlwaysBuild BUILD_TARGETS
BoolVariable Builder COMMAND_LINE_TARGETS CacheDir Clean Command Configure Copy Decider Default
DefaultEnvironment Delete Depends Dir EnsurePythonVersion EnsureSConsVersion Entry EnumVariable
Environment Execute Exit Export File Flatten GetOption Glob Help Import Install Library ListVariable
Mkdir Move Object PathVariable Platform Program Progress Repository Requires Return SConscript
Scanner SetOption SharedLibrary SideEffect Split StaticLibrary Tool Touch Value Variables VariantDir"""

# A pattern for the path, one for the text, and the names. Either pattern is enough.
_HOSTS = (
    (r"(?:^|/)__init__\.pyi?$", "", "__path__"),
    (r"\.ipynb$", r"(?m)^# (?:%%|In\[)", f"{_IPYTHON} {_DATABRICKS}"),
    ("", r"\A# Databricks notebook source", _DATABRICKS),
    (r"(?:^|/)(?:SCon(?:struct|script)|SCsub)", r"(?m)^Import\(", _SCONS),
    (r"(?:^|/)conf\.py$", "", "tags"),
    (r"(?:jupyter|ipython)\w*_config\.py$", "", "c get_config load_subconfig"),
    (r"(?:^|/)lit(?:\.\w+)*\.cfg(?:\.py)?$", "", "config lit_config"),
    ("", r"\bsnakemake\.(?:input|output|params)\b", "snakemake"),
    ("", "get_ipython|__IPYTHON__", "get_ipython __IPYTHON__"),
    ("", "reveal_", "reveal_type reveal_locals"),
)


def host_names(source: Source) -> set[str]:
    names = {"WindowsError", "__builtins__", "__compiled__"}
    for path, text, ambient in _HOSTS:
        if (path and re.search(path, source.path)) or (text and re.search(text, source.text)):
            names.update(ambient.split())
    for imported in re.findall(r"(?m)^[ \t]*Import\((.*)\)", source.text):  # SCons.
        names.update(re.findall(r"\w+", imported))
    return names
