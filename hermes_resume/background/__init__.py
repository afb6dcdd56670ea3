"""Work other than runs that a worker does: now, as a task, or again and again, on a schedule."""
