"""Names that the program which runs a file gives to it."""

from tests.support import findings, table

UNDEFINED = ["undefined-name a.py:2"]


@table(
    {
        "a cell marker": ("# %%", "display", []),
        "a cell marker in a string": ('text = "# %%"', "display", UNDEFINED),
        "a Databricks notebook": ("# Databricks notebook source", "spark", []),
        "SCons imports it": ('Import("env")', "env", []),
        "SCons imports another": ('Import("env")', "other", UNDEFINED),
        "a Snakemake script": ("rows = snakemake.input[0]", "snakemake", []),
        "Snakemake only in a comment": ("# See snakemake.input.", "snakemake", UNDEFINED),
    }
)
def test_a_name_from_the_host(first_line, name, expected):
    assert findings({}, {"a.py": f"{first_line}\nprint({name})\n"}) == expected
