"""Adding, listing and tracking jobs, and the review queue."""
