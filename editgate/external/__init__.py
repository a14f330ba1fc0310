"""Programs that the user installed: linters and type checkers. Only their new findings count."""
