"""What is done to a page's own text."""
