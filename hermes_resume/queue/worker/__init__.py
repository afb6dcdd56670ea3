"""Turns the rows of queued runs and tasks into finished ones."""
