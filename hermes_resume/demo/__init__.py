"""An example candidate and postings. The people and companies are fictional."""

from pathlib import Path

CANDIDATE_DIR = Path(__file__).parent / "candidate"
POSTINGS_FILE = Path(__file__).parent / "postings" / "postings.jsonl"
HISTORY_FILE = Path(__file__).parent / "postings" / "history.csv"
