"""Background work: tasks, schedules, and the worker that does them and the runs."""
