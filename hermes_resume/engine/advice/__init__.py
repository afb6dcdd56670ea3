"""What a person could add or improve. Nothing here changes a resume."""
