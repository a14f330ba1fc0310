"""Facts about code that checks share: what parses, what is bound, what imports what."""
