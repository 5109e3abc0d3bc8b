site_name: My Rulebook
site_description: House rules, with exact odds

theme:
  name: material

plugins:
  - search
  - rulepress

nav:
  - index.md
  - scout.md
  - gm-screen.md
  - print.md
