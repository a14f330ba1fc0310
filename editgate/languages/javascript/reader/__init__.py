"""The parts of the reader of JavaScript and TypeScript. `symbols.py` puts them together."""
