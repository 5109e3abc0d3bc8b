"""What rules files describe."""
