"""Checks after approval: whether a change helped on later jobs, and whether each lesson is worth keeping."""
