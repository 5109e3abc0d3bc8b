"""Rules for rolling. A mechanic comes from a rules file; a check is one attempt under it."""
