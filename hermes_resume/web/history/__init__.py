"""Revisions, and what they changed."""
