import pytest

from rulepress_macros.sources.editing.escaping import as_address, as_markdown


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1)",
        " Java\tScript:alert(1)",
        "&#106;avascript:alert(1)",
        "vbscript:x",
        "data:text/html,x",
        "file:///C:/notes.docx",
    ],
)
def test_a_script_or_a_local_file_is_no_address(address):
    assert as_address(address) == ""


@pytest.mark.parametrize(
    "address", ["https://example.org/a#b", "mailto:a@example.org", "javascript.md", "#file:x"]
)
def test_other_addresses_stay(address):
    assert as_address(address) == address


def test_a_typed_entity_is_shown_as_typed():
    assert as_markdown("D&D, &amp; &#60;") == "D&D, &amp;amp; &amp;#60;"
