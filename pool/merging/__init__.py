"""Bringing a folder's changes into inputs that have changed too. Nothing here needs Django."""
