"""All that uses a language model: calling its endpoint, and rewording with it."""
