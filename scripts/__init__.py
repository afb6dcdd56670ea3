"""Set-up for the Makefile. It runs before anything is installed, so it imports only the standard library."""
