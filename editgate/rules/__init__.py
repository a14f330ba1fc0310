"""The table of rules. Each has a module of its name."""

from editgate.rules import (
    broken_call,
    broken_import,
    broken_link,
    broken_reference,
    dropped_import,
    duplicate_definition,
    elided_code,
    migration_conflict,
    missing_dependency,
    missing_file,
    stale_claim,
    stray_markup,
    syntax_error,
    unbalanced_delimiter,
    undefined_name,
    unused_name,
    weakened_test,
)

RULES = {
    rule.name: rule
    for rule in (
        stray_markup.RULE,
        elided_code.RULE,
        unbalanced_delimiter.RULE,
        syntax_error.RULE,
        dropped_import.RULE,
        undefined_name.RULE,
        broken_import.RULE,
        broken_call.RULE,
        missing_file.RULE,
        broken_reference.RULE,
        duplicate_definition.RULE,
        unused_name.RULE,
        missing_dependency.RULE,
        migration_conflict.RULE,
        broken_link.RULE,
        weakened_test.RULE,
        stale_claim.RULE,
    )
}
TRAITS = {name: rule.traits for name, rule in RULES.items()}
DAMAGE = tuple(name for name, traits in TRAITS.items() if traits.damage)
