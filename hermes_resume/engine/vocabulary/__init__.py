"""The names of tools, practices and credentials, and where they stand in a text."""

from hermes_resume.engine.vocabulary.catalog import canonical, implied_by, kind_of
from hermes_resume.engine.vocabulary.search import TermSpan, find_term, find_terms

__all__ = ["TermSpan", "canonical", "find_term", "find_terms", "implied_by", "kind_of"]
