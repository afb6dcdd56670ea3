"""Postings from files, tables and web pages."""
