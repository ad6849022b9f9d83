"""Acting on a page: resolve, guard, prepare, perform, observe. A file for each family of verbs."""
