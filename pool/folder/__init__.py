"""A candidate folder, read into inputs and written back. docs/candidate-folder.md describes the files."""

from pool.folder.entries import read_entry
from pool.folder.reading import read_candidate
from pool.folder.writing import write_candidate

__all__ = ["read_candidate", "read_entry", "write_candidate"]
