"""What a person has begun and not finished: an unsent review, an uploaded resume, suggested wordings, a rerun."""
