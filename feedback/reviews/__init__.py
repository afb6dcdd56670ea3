"""What a person does with a run: signing it off, remarking on it, and trying an edit before proposing it."""
