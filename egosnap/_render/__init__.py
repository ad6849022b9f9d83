"""Turning a tree into lines of text, or into Markdown."""
