"""Turning a document into the tree that the core gets, as js/read does in a browser."""
