"""Tables worked out from the rules, and their HTML."""
