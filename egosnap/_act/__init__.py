"""Acting on a page: resolve, guard, prepare, perform, observe. `verbs/` builds on that course."""
