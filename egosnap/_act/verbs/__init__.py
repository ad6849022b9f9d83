"""A file for each family of verbs, and what only they use."""
