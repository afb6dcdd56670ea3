"""A cover letter from a run's own lines, a person's edits to it, and a model's draft. Only `checking` renders."""
