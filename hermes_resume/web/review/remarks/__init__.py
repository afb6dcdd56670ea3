"""What a reviewer can select on a run's page, and the forms that turn what they say about it into typed edits."""
