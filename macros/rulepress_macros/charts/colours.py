"""The colours of a chart, which is drawn in placeholders that become CSS variables."""

# Greys for a black-and-white printer. styles/colours.css has the screen's colours.
PAPER_COLOURS = {
    "ink": "#000",
    "paper": "#fff",
    "rule": "#ccc",
    **{f"series-{index}": grey for index, grey in enumerate(("#000", "#555", "#000", "#777"), 1)},
    **{
        f"heat-{index}": grey
        for index, grey in enumerate(("#fff", "#eee", "#d8d8d8", "#bbb", "#999", "#727272"))
    },
}
PLACEHOLDERS = {name: f"#0a0b{index:02x}" for index, name in enumerate(PAPER_COLOURS)}
