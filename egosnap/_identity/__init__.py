"""Telling one element from another: refs, what they are bound to, and locators."""
