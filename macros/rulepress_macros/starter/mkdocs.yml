site_name: My Rulebook
site_description: House rules, with exact odds

theme:
  name: material

plugins:
  - search
  - rulepress:
      markdown: github

nav:
  - index.md
  - scout.md
  - gm-screen.md
  - print.md
