"""Where postings come from: links, files and watched job boards."""
