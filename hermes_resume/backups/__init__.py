"""Whole databases and whole candidates: backing up, restoring, exporting and erasing."""
