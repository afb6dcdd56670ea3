"""English words, verbs and sentences. Nothing here knows of resumes."""
