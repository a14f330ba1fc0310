"""Facts about JavaScript and TypeScript modules."""
