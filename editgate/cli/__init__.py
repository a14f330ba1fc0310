"""The command line. Commands read options, call the library and print."""
