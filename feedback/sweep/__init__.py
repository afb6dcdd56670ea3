"""The sweep, which measures recent runs and drafts proposals from the feedback. Start at `sweeping.sweep`."""
