import shlex

from tests.support import sites
from tests.support.reading import squeezed
from tests.test_manual import blocks


def test_the_examples_of_adding_and_removing(starter):
    output = ""
    sites.without_pdfs(starter)
    for language, name, text in blocks("spreadsheets.md"):
        if language != "console":
            sites.write(starter / name, text)
            continue
        for line in text.splitlines():
            if line.startswith("$ rulepress "):
                output = sites.run(starter, *shlex.split(line)[2:])
            else:
                assert squeezed(line) in squeezed(output.replace("\\", "/"))
