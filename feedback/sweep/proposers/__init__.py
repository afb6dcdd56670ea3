"""What drafts edits. A proposer is handed a `Study` and yields ideas and questions. Nothing here needs Django."""
