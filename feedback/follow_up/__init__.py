"""After an edit is applied: did it help, does each lesson earn its place, and which proposers are worth hearing."""
