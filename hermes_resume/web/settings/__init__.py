"""People, keys, the model and a candidate's data."""
