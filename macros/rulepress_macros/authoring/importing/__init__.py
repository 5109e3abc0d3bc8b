"""`rulepress new --from`: a folder of Markdown becomes a rulebook."""
