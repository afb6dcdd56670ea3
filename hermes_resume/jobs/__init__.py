"""Postings, where they come from, and what became of each."""
