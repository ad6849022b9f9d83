"""Turning an address into HTML. It knows nothing of what the HTML holds."""
