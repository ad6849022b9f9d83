"""Tests of refs, selectors and locators: each finds its own element, or nothing."""
