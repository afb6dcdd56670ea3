"""Whether one set of inputs does better than another on the same scenarios. No Django, no database, no clock."""
