"""Scripts that set up the tests and write generated files."""
