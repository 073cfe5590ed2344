"""MCP over standard input and output. It must start fast, so it loads no Trio, pydantic or SDK."""
