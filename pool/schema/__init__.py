"""The candidate's inputs as frozen values. Nothing here needs Django."""
