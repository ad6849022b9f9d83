"""The MCP server that `egosnap mcp` runs. See docs/reference/mcp.md."""

from egosnap_mcp._server import serve

__all__ = ["serve"]
