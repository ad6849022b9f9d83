"""The background process that keeps a session between commands."""
