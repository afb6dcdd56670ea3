"""What the loop has achieved, read from its records. Nothing here writes."""
