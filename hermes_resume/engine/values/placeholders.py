"""What a converted draft holds where a name couldn't be read. The gate holds a resume that prints one."""

NO_NAME = "Name not found"
NO_EMPLOYER = "Employer not found"
NO_TITLE = "Title not found"
NO_PROJECT = "Unnamed project"
