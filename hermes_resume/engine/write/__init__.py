"""From the candidate's sentences to bullets, with no change in what they claim."""
