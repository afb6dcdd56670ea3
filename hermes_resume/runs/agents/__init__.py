"""What people's own agents send through the API: resumes made elsewhere, and logs."""
