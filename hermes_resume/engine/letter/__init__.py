"""A cover letter from a run's own lines, with no model. Only `checking.make_letter` renders."""
