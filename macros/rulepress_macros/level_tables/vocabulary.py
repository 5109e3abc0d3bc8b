"""What tables call things, in English, German, French, Spanish, Portuguese, Italian and Polish.

Each pattern is for `folded` text.
"""

import re
import unicodedata


def folded(text: str) -> str:
    """Words in small letters without punctuation, and without the accents of Latin letters."""
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    plain = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", decomposed).replace("ł", "l")
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))


def _any_of(*languages: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(languages)})\b")


_LEVEL = (
    "levels?|lvls?|lv|lev|stufen?|grad|niveaux?|niv|nivel|niveis|nvl?|livell[oi]|liv|poziomy?|poz"
)
LEVEL = _any_of(
    rf"((?!spell|zauber)\w+ )?({_LEVEL})",
    rf"({_LEVEL}) (of |d[eiou] |del )?(e[xs]peri\w+|doswiadczenia|pers\w+|class\w*|postaci)",
    "(erfahrungs|charakter)stufe",
)
LEVEL_ZERO = _any_of(
    "nm|nh|normal (man|men|humans?)|commoner|zero",
    "normaler? ?mensch(en)?",
    "hn|(homme|humain|hombre|humano|homem) (normal|comum)",
    "un|(uomo|umano) (normale|comune)",
    "zc|(zwykly|normalny) czlowiek",
)
XP = _any_of(
    "(total |min |minimum )?(xp|x p|px|exp|experience)( ?(points|pts|needed|required|total))*",
    "ep|e p|erfahrung(spunkte)?",
    "p x|pe|pex",
    "(points d |puntos de |pontos de |punti |punti di )?(experience|experiencia|esperienza)",
    "pd|dosw|doswiadczenie|punkty doswiadczenia",
)
XP_TO_NEXT = _any_of(r"(xp|exp)\w* (to|for next)", "next level")
_HIT_DICE = (
    "hd|h d|hit ?(dice|die)",
    "tw|trefferw(u|ue)rfel",
    "dv|dg|des? de vie|dados? de (golpe|vida)|dad[io] (vita|ferita)",
    "kw|kosci wytrzymalosci|kosc wytrzymalosci",
)
HIT_DICE = _any_of(rf"({'|'.join(_HIT_DICE)})( 1?[dwk]\d+)?")
THAC0 = _any_of("thac[0o]|th?ac ?0|to hit ac ?0|etw ?0|trk ?0|gac ?[0o]|tac[0o]|trak[0o]")
TITLE = _any_of("(level )?title|titel|titre|titulo|titolo|tytul")
SAVE = _any_of(
    "saves?|saving",
    r"rettungsw\w+|rw",
    "sauvegardes?|jds|js",
    "salvacion(es)?|salvaguardas?|salvamentos?|(jogadas?|testes?) de (protecao|resistencia)|jp",
    "salvezza|ts",
    r"rzuty? obronn\w+",
)
SPELLS = _any_of(
    r"spells?|slots|zauber\w*|sorts|conjuros|hechizos|magias|incantesimi|czary|zaklecia"
)
NOT_ROLLED = _any_of(
    r"bonus(es)?|mod|modifiers?|adj|adjustment|dc|xp|exp|modifi[ck]\w+|modyfikator|bono|premia"
)
NOT_A_SKILL = _any_of(
    r"fail\w*|miscast|fumble|mishap|risk|penalty|damage|dmg|discount|cost|share|tithe",
    r"fehl\w+|patzer|schaden|echec|degats|fallo|fracaso|falha|dano|fallimento|dann[oi]",
    r"porazk\w|niepowodzeni\w|obrazenia",
)
AMOUNT = _any_of(
    "number|no|attacks?|followers|hirelings|retainers|uses|range|rounds|turns|days|hp|targets",
    "weapons?|damage|healing|spells",
)

TASK = _any_of(r"tasks?|actions?|aufgaben?|taches?|tareas?|tarefas?|compit[oi]|zadani[ea]")
MODIFIER = _any_of(
    r"(task )?(mod|modifiers?|adj|adjustment)|bonus( penalty)?|penalty|modifi[ck]\w+|modyfikator"
)
ABILITY = _any_of(
    "ability|skill|fertigkeit|fahigkeit|competence|habilidad|habilidade|pericia|abilita|umiejetnosc"
)
ATTRIBUTE = _any_of("attribute?|stat|score|caracteristique|atributo|caratteristica|atrybut|cecha")
SPEED = _any_of("(feet|ft) (per |a )?(round|rd)")
OPPOSED_BY = _any_of("opposed( by)?")

PART_OF_A_CLASS = _any_of(
    SAVE.pattern,
    SPELLS.pattern,
    TASK.pattern,
    ABILITY.pattern,
    THAC0.pattern,
    _LEVEL,
    "throws|skills|abilities|modifiers|attacks?|combat|turn|turning|undead|titles|xp|hd",
    "table|matrix|progression|advancement|per|day|and|by",
)
"""The words that may follow a class's name in the name of its second table."""
ABOUT_CLASSES = _any_of(
    r"class(es)?|characters?|creation|rules|experience|tables|level+ing",
    r"klassen?|charakter\w*|regeln|stufenaufstieg|erfahrung|tabellen?",
    "personnages?|regles|clases?|personajes?|reglas|personage[mn]s?|regras|experiencia",
    r"class[ei]|personaggi\w?|regole|esperienza|klas[ay]|postaci|zasady|doswiadczenie",
)
"""A heading with one of these is no class's name."""
UNNAMED = _any_of(
    r"(sheet|book|table|untitled|export|data|download|class|levels?|new)( spreadsheet)?( ?\d+)?",
    r"(tabelle|mappe|feuille?|classeur|hoja|libro|planilha|pasta|foglio|cartel|arkusz|zeszyt) ?\d*",
)
"""What programs call a file that nobody has named."""

STATISTIC = _any_of("ac|armou?r class|move|movement|speed|morale|attack|attack bonus|to hit")
IN_SIX = re.compile(r"(\d+)[ -]*(?:auf|von|aus|sur|en|de|em|su|na|z)[ -]*(\d+)", re.IGNORECASE)
DIE_LETTER = re.compile(r"(?<![^\W\d])[WwKk](?=\d)")
DATE = re.compile(
    r"\d\d?[-. /]+(jan|feb|f[eé]v|m[aä]r|a[pvb]r|ma[yi]|jun|jul|aug|sep|oct|nov|dec)\w*\.?"
)
