"""Options that several commands share."""

import click

NO_TYPES_ON_A_SERVER = "--types is not for pre-receive, since a server lacks the project's packages"

strict_option = click.option(
    "--strict", is_flag=True, help="Also block on warnings and unverified files."
)
forbid_new_ignores_option = click.option(
    "--forbid-new-ignores", is_flag=True, help="Keep an error that the same change silences."
)
text_or_json_option = click.option(
    "--format", type=click.Choice(["text", "json"]), default="text", help="The output's format."
)
linters_option = click.option(
    "--linters/--no-linters", default=None, help="Also run your linters, for new findings only."
)
types_option = click.option(
    "--types/--no-types",
    default=None,
    help="Run your type checkers, for new errors only. The default at a push and in CI.",
)
exhaustive_option = click.option(
    "--exhaustive", is_flag=True, help="Resolve every use in the tree. The report is the same."
)
cache_option = click.option(
    "--no-cache", "cache", flag_value=False, default=True, help="Neither read nor write the cache."
)
all_option = click.option(
    "--all", "in_full", is_flag=True, help="List every place of a finding, not only the first few."
)
