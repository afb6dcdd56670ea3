"""A candidate folder, read into inputs and written back. docs/candidate-folder.md describes the files."""

from pool.folder.entries import EntryFile, read_entry
from pool.folder.reading import CandidateFolder, read_candidate
from pool.folder.writing import write_candidate

__all__ = ["CandidateFolder", "EntryFile", "read_candidate", "read_entry", "write_candidate"]
