"""MiniWoB++, played through the command line by an agent that sees only text."""
