"""Entry points for coding agents: their hooks, and an MCP server."""
