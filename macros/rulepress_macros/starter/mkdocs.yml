site_name: My Rulebook
site_description: House rules, with exact odds

theme:
  name: material

plugins:
  - search
  - rulepress:
      markdown: github
      find_tables: true
      find_dice: true
      careful_reading: true
      reference: true
      board: true
      hide_comments: true

nav:
  - index.md
  - scout.md
  - gm-screen.md
  - bestiary.md
  - print.md
