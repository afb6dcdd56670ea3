"""A resume or a letter in the formats that need no renderer. All of it is safe in any thread."""
