"""Testing a proposal on past jobs. `judging` is the arithmetic, and the rest stores and schedules it."""
