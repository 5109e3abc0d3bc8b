site_name: Lanterns
theme:
  name: material
plugins:
  - search
  - rulepress:
      find_tables: true
      pdfs: false
