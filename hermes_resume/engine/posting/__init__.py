"""What a posting says, from its file or page to a `Reading`. Nothing here knows of the candidate."""
