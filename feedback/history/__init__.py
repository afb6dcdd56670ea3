"""What revisions did to runs: why two differ, which ones a revision changed or would change, and a fact's past."""
