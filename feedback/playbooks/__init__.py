"""A policy and its lessons, with nothing personal in them, as a file for another candidate or an agent."""
