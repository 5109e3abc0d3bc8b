site_name: The Burglar
site_description: An unofficial rulebook for an OD&D rogue, with exact odds and dice that roll
copyright: Unofficial. Game facts are restated from the sources credited on the rulings page.

theme:
  name: material

plugins:
  - meta # for docs/authors/.meta.yml
  - search
  - rulepress:
      markdown: github
      reference: true
      board: true
      terms:
        - burglar.md#tasks
        - rulings.md#the-burglar
        - rulings.md#the-ability-roll
        - rulings.md#the-d6-pool
      rules: rules_src/rulepress/data
      not_in_booklet: [index.md, authors/*]
      extra_books:
        - title: Players’ handout
          pages:
            - ability-roll.md#top
            - ability-roll.md#options
            - ability-roll.md#the-odds
            - burglar.md#top
            - burglar.md#advancement
            - burglar.md#abilities
            - burglar.md#tasks
            - print/burglar-sheet.pdf

validation:
  anchors: warn

nav:
  - Home: index.md
  - burglar.md
  - ability-roll.md
  - d6-pool.md
  - other-mechanics.md
  - odds.md
  - rulings.md
  - gm-screen.md
  - board.md
  - print.md
  - For authors:
      - authors/index.md
      - authors/sources.md
      - authors/site-sources.md
      - authors/updating.md
      - authors/settings.md
      - authors/pages.md
      - authors/privacy.md
      - authors/tables.md
      - authors/rolling.md
      - authors/reference.md
      - authors/links.md
      - authors/board.md
      - authors/spreadsheets.md
      - authors/rules.md
      - authors/recipes.md
      - authors/characters.md
      - authors/dice.md
      - authors/macros.md
      - authors/paper.md
      - authors/publishing.md
      - authors/problems.md
      - authors/python.md
      - authors/limits.md
      - authors/benchmarks.md
      - authors/architecture.md
