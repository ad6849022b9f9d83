"""Tests of what a snapshot and the other ways of reading say."""
