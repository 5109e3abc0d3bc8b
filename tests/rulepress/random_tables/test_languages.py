"""The same cases in every language, and the words of one that must not be read in another."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import rulepress
from rulepress.prose.die_letters import die_letters
from rulepress.prose.mentions import mentions
from rulepress.random_tables.faults import faults
from rulepress.random_tables.results import read_cell, tables_named
from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.surroundings import without_dice
from rulepress.text.words import language_of
from tests.support.random_tables import readings, table

PACKAGE = Path(rulepress.__file__).parent
LANGUAGES = ("english", "german", "french", "spanish", "portuguese", "italian", "polish")


def in_each(*texts):
    """One text for each of the languages, in which | parts several ways of saying it."""
    cases = [
        pytest.param(one, id=f"{language}: {one}")
        for language, text in zip(LANGUAGES, texts, strict=True)
        for one in text.split("|")
    ]
    return pytest.mark.parametrize("text", cases)


def dice_in(text, page=""):
    return [mention.notation for mention in mentions(text, {}, die_letters(f"{page} {text}"))]


def order(text):
    cell = read_cell(text, (0, 0), {})
    return cell.again, cell.times, cell.once


@in_each(
    "6 or more|at least 6|over 5",
    "6 oder mehr|mindestens 6|ab 6|über 5",
    "6 ou plus|au moins 6|6 et +|plus de 5",
    "6 o más|al menos 6|más de 5",
    "6 ou mais|pelo menos 6|acima de 5",
    "6 o più|almeno 6|più di 5",
    "6 lub więcej|co najmniej 6|od 6|powyżej 5",
)
def test_a_range_open_above(text):
    assert read_spans(text) == read_spans(text.upper()) == ((6, None),)


@in_each(
    "3 or less|up to 3|under 4",
    "3 oder weniger|bis 3|höchstens 3|unter 4",
    "3 ou moins|jusqu’à 3|au plus 3|moins de 4",
    "3 o menos|hasta 3|menos de 4",
    "3 ou menos|até 3|abaixo de 4",
    "3 o meno|fino a 3|meno di 4",
    "3 lub mniej|do 3|poniżej 4",
)
def test_a_range_open_below(text):
    assert read_spans(text) == ((None, 3),)


@in_each(
    "2 to 4|2, 3 or 4",
    "2 bis 4|von 2 bis 4|2, 3 oder 4",
    "2 à 4|de 2 à 4|2, 3 ou 4",
    "2 a 4|de 2 a 4|2, 3 o 4",
    "2 a 4|2 até 4|2, 3 ou 4",
    "2 a 4|da 2 a 4|2, 3 e 4",
    "2 do 4|od 2 do 4|2, 3 lub 4",
)
def test_a_range_with_two_ends(text):
    assert read_spans(text) == ((2, 4),)


@in_each(
    "d6;up to 5;6 or more;d4 wolves",
    "W6;bis 5;6 oder mehr;W4 Wölfe",
    "D6;jusqu'à 5;6 ou plus;1d4 loups",
    "d6;hasta 5;6 o más;1d4 lobos",
    "d6;até 5;6 ou mais;1d4 lobos",
    "d6;fino a 5;6 o più;1d4 lupi",
    "k6;do 5;6 lub więcej;k4 wilki",
)
def test_a_whole_table(text):
    (reading,) = readings("{}|;{}|A;{}|{}".format(*text.split(";")))
    assert (reading.table.dice, faults(reading, lambda _: None)) == ("d6", [])
    assert [one.notation[-2:] for one in reading.table.rows[1].cells[0].dice] == ["d4"]


@in_each(
    "Roll again|Reroll.",
    "Nochmal würfeln|Würfle erneut.|Noch einmal würfeln|Nebel, und neu würfeln",
    "Relancez|Lancez à nouveau.|Relancer le dé",
    "Vuelve a tirar|Tira de nuevo.|Se rompe, tira otra vez",
    "Role novamente|Jogue de novo.|Role mais uma vez",
    "Tira di nuovo|Ritira.|Tira ancora",
    "Rzuć ponownie|Przerzuć.|Rzuć jeszcze raz|Ponownie rzuć",
)
def test_roll_again(text):
    assert order(text) == (True, 1, False)


@in_each(
    "Roll twice|Roll two more times on this table",
    "Zweimal würfeln|Würfle zweimal auf dieser Tabelle|2-mal würfeln und kombinieren",
    "Lancez deux fois|Relancez 2 fois sur cette table",
    "Tira dos veces|Tira dos veces más en esta tabla",
    "Role duas vezes|Role mais duas vezes nesta tabela",
    "Tira due volte|Tira altre due volte su questa tabella",
    "Rzuć dwa razy|Rzuć dwukrotnie w tej tabeli",
)
def test_roll_twice(text):
    assert order(text) == (True, 2, False)


@in_each(
    "Roll three times, ignoring this",
    "Würfle dreimal und ignoriere dieses Ergebnis",
    "Lancez trois fois en ignorant ce résultat",
    "Tira tres veces, ignorando este resultado",
    "Role três vezes, ignorando este resultado",
    "Tira tre volte, ignorando questo risultato",
    "Rzuć trzy razy, ignorując ten wynik",
)
def test_a_result_that_bars_itself(text):
    assert order(text) == (True, 3, True)


@in_each(
    "If you rest, roll again.|Roll twice and keep the higher.",
    "Wenn du rastest, würfle erneut.|Du darfst nochmal würfeln.|Würfle zweimal, nimm den höheren.",
    "Si vous dormez, relancez.|Vous pouvez relancer.|Lancez deux fois et gardez le meilleur.",
    "Si descansas, tira de nuevo.|Tira dos veces y quédate con el mejor.",
    "Se descansar, role novamente.|Role duas vezes e fique com o maior.",
    "Se riposi, tira di nuovo.|Il nemico si ritira.|Tira due volte e tieni il migliore.",
    "Jeśli odpoczywasz, rzuć ponownie.|Rzuć dwa razy i wybierz wyższy.",
)
def test_a_roll_that_is_left_to_the_players(text):
    assert order(text) == (False, 1, False)


@in_each(
    "Roll twice on the Omega table",
    "Würfle zweimal auf der Tabelle Omega|Zweimal auf der Omega-Tabelle würfeln",
    "Lancez deux fois sur la table Omega|Lancez deux fois sur la table d’Omega",
    "Tira dos veces en la tabla de Omega",
    "Role duas vezes na tabela de Omega",
    "Tira due volte sulla tabella Omega",
    "Rzuć dwa razy w tabeli Omega",
)
def test_roll_on_another_table(text):
    assert (tables_named(text), order(text)) == (["omega"], (False, 2, False))


@in_each(
    "Roll on the table below.|Then roll on the Omega table.",
    "Würfle auf der folgenden Tabelle.|Dann würfle auf der Tabelle Omega.",
    "Lancez sur la table ci-dessous.|Puis lancez sur la table Omega.",
    "Tira en la siguiente tabla.|Luego tira en la tabla de Omega.",
    "Role na tabela abaixo.|Depois role na tabela Omega.",
    "Tira sulla tabella seguente.|Poi tira sulla tabella Omega.",
    "Rzuć w poniższej tabeli.|Potem rzuć w tabeli Omega.",
)
def test_a_page_that_says_to_roll_on_a_table(text):
    assert readings("|;1-2|A;3-4|B", "Omega", text, page=text)[0].inferred
    assert readings("|;1-2|A;3-4|B", "Alpha", page=text)[0].likely


@in_each(
    "Roll;Result;Level",
    "Wurf;Ergebnis;Stufe",
    "Jet;Résultat;Niveau",
    "Tirada;Resultado;Nivel",
    "Rolagem;Resultado;Nível",
    "Tiro;Risultato;Livello",
    "Rzut;Wynik;Poziom",
)
def test_the_heading_of_the_numbers(text):
    roll, result, level = text.split(";")
    assert readings(f"{roll}|;1-2|A;3-4|B")[0].inferred
    assert table(f"{result}|;1-2|A;3-4|B", heading="Omega (d4)").dice == "d4"
    assert readings(f"{level} (d4)|;1-2|A;3-4|B") == []


@in_each(
    "Roll a d4 for each column and add your rank.",
    "Würfle einen W4 für jede Spalte und addiere deinen Rang.",
    "Lancez un D4 pour chaque colonne et ajoutez votre rang.",
    "Tira un d4 por cada columna y suma tu rango.",
    "Role um d4 para cada coluna e adicione seu posto.",
    "Tira un d4 per ogni colonna e aggiungi il tuo grado.",
    "Rzuć k4 dla każdej kolumny i dodaj swoją rangę.",
)
def test_each_column_and_a_modifier(text):
    (reading,) = readings("||;1-4|A|B;5|C|D;6|E|F", before=text)
    assert (reading.table.dice, reading.table.by_column, reading.modified) == ("d4", True, True)
    assert not reading.likely


@in_each(
    "1d4 damage|1d4 days",
    "1W4 Schaden|1W4 Tage",
    "1d4 points de dégâts|1d4 jours",
    "1d4 de daño|1d4 días",
    "1d4 de dano|1d4 dias",
    "1d4 danni|1d4 giorni",
    "1k4 obrażeń|1k4 dni",
)
def test_an_amount_above_a_table_is_not_its_dice(text):
    assert readings("|;1-2|A;3-4|B", before=text)[0].likely
    assert dice_in(text) == ["1d4"]


@in_each(
    "2d4 rats, d8 damage",
    "2W4 Ratten, W8 Schaden",
    "2d4 rats, D8 dégâts",
    "2d4 ratas, D8 de daño",
    "2d4 ratos, D8 de dano",
    "2d4 ratti, D8 danni",
    "2k4 szczury, K8 obrażeń",
)
def test_damage_in_a_result_is_left_for_later(text):
    assert [one.lower() for one in dice_in(text)] == ["2d4", "d8"]
    assert [one.notation for one in read_cell(text, (0, 0), {}).dice] == ["2d4"]


@in_each(
    "4d6, keep the best three",
    "4W6, behalte die drei höchsten",
    "4d6 et gardez les trois meilleurs",
    "4d6 y quédate con los tres más altos",
    "4d6 e mantenha os três maiores",
    "4d6 e tieni i tre più alti",
    "Rzuć 4k6 i zachowaj trzy najwyższe",
)
def test_dice_that_are_kept(text):
    assert dice_in(text) == ["4d6kh3"]


@in_each(
    "a 2 in 8 chance, or 1-2 on a d6",
    "eine Chance von 2 aus 8, oder 1-2 auf einem W6",
    "2 chances sur 8, ou 1-2 sur un d6",
    "2 posibilidades entre 8, o 1-2 en un d6",
    "chance de 2 em 8, ou 1-2 em um d6",
    "2 probabilità su 8, o 1-2 su un d6",
    "szansa 2 na 8, lub 1-2 na k6",
)
def test_chances(text):
    assert dice_in(text, "Rzuć k4.") == ["2 in 8", "1-2 on d6"]


@in_each(
    "Omega (roll a D6)",
    "Omega (würfle einen W6)",
    "Omega (lancez un D6)",
    "Omega (tira un d6)",
    "Omega (role um d6)",
    "Omega (tira un d6)",
    "Omega (rzuć k6)",
)
def test_a_name_drops_the_order_to_roll(text):
    assert without_dice(text, {}) == "Omega"


@in_each(
    "with: The wolf is in the wood with its young.",
    "mit: Der Wolf ist mit den Jungen im Wald.",
    "avec: Le loup est dans la forêt avec ses petits.",
    "con: El lobo está en el bosque con sus crías y los ciervos.",
    "com: O lobo está na floresta com os filhotes e não dorme.",
    "che: Il lupo è nel bosco che gli piace.",
    "się: Wolf jest w lesie i nie boi się ognia.",
)
def test_a_page_has_the_small_words_of_its_own_language(text):
    word, page = text.split(": ")
    assert {word, "the"} <= language_of(page)["small_words"]
    assert word == "with" or word not in language_of("Die, or test CON.")["small_words"]


@pytest.mark.parametrize(
    ("page", "text", "expected"),
    [
        ("", "room W4, K12, w6, k6, 10k6, a 4k7 resistor, roll 6k4, z20", []),
        ("", "London W4 4AA; Toronto M5V 2W6; Ottawa K1A 2K6", []),
        ("", "2W6, 4w6kh3, 2W6x10", ["2d6", "4d6kh3", "2d6x10"]),
        ("", "Würfle W20+2.", ["d20+2"]),
        ("Rzuć k20.", "k6 wilków, 10k6, k8+k4, Miecz (K8)", ["d6", "10d6", "d8+d4", "d8"]),
        ("Rzuć k20.", "w pokoju K4 leży trup, Ottawa K1A 2K6, w6", []),
        ("Wilk jest w lesie i nie śpi.", "Kły (k8)", ["d8"]),
        ("Ein Biss macht 1W6.", "Es kommen W6 Wölfe. Schaden: W8", ["d6", "d8"]),
        ("Ein Biss macht 1W6.", "W10", ["d10"]),
        ("Ein Biss macht 1W6.", "Raum W4 riecht. W6 ist leer. Räume W2-W8. W3: Küche", []),
        ("1W6 Ratten in W1 und W9.", "W4 Wachstube (W6), W8 Schaden", ["d8"]),
        ("I do want to keep a die.", "5k3", []),
        ("", "1д6, 3z6", []),
    ],
)
def test_another_letter_is_a_die_only_on_evidence(page, text, expected):
    assert dice_in(text, page) == expected


def test_a_tables_header_is_evidence_for_its_page():
    (reading,) = readings("k4|;1-2|2k6 rats;3-4|B")
    assert [one.notation for one in reading.table.rows[0].cells[0].dice] == ["2d6"]
    assert mentions("2k6 bats", {}, die_letters("2k6 bats", reading.letters))
    assert not table("d4|;1-2|2k6 rats;3-4|B").rows[0].cells[0].dice


@pytest.mark.parametrize("heading", ["к4", "д4", "z4", "Бросок"])
def test_languages_that_are_only_begun(heading):
    assert table(f"{heading}|;1-2|A;3-4|B").dice == "d4"


def test_one_languages_word_is_not_read_in_another():
    assert readings("Role|;1-2|Scout;3-4|Cook") == []
    assert without_dice("Party Role d6", {}) == "Party Role"
    assert [order(text)[0] for text in ("Lance, again", "Tire more", "Role twice")] == [False] * 3
    assert dice_in("3d6, keep the best due to luck") == ["3d6kh1"]
    assert dice_in("pierde 2 en 1d4 días, page 1 sur 6") == ["1d4"]


def test_english_names_every_list():
    files = {
        path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
        for path in (PACKAGE / "text" / "languages").iterdir()
    }
    assert {key for lists in files.values() for key in lists} == files["english"].keys()


def run(script, folder=PACKAGE.parent):
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True
    )
    return done.stdout.strip() or done.stderr


def test_a_new_language_is_one_file(tmp_path):
    script = """
from rulepress.random_tables.reading import read_table
from rulepress.random_tables.surroundings import Setting
rows = [["T6", ""], ["1 till 5", "T4 vargar"], ["minst 6", "Kasta igen"]]
for reading in read_table(rows, Setting(), {}):
    for row in reading.table.rows:
        print(*row.spans[0], [one.notation for one in row.cells[0].dice], row.cells[0].again)
"""
    shutil.copytree(PACKAGE, tmp_path / "rulepress")
    assert run(script, tmp_path) == ""
    (tmp_path / "rulepress" / "text" / "languages" / "swedish.toml").write_text(
        'die_letters = ["t"]\nfrom_to = ["# till #"]\nat_least = ["minst #"]\n'
        'roll = ["kasta"]\nagain = ["igen"]\n',
        encoding="utf-8",
    )
    assert run(script, tmp_path) == "1 5 ['d4'] False\n6 None [] True"


def test_the_browser_loads_no_words():
    script = "import sys, rulepress.requests; print('rulepress.text.words' in sys.modules)"
    assert run(script) == "False"
