"""A run's page: reading the resume, editing it and remarking on it."""
