"""Example candidates and postings. The people and companies are fictional."""

from pathlib import Path

CANDIDATE_DIR = Path(__file__).parent / "candidate"
POSTINGS_FILE = Path(__file__).parent / "postings" / "postings.jsonl"
HOTEL_CANDIDATE_DIR = Path(__file__).parent / "hotel_candidate"
HOTEL_POSTINGS_FILE = Path(__file__).parent / "postings" / "hotel.jsonl"
HISTORY_FILE = Path(__file__).parent / "postings" / "history.csv"
