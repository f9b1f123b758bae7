"""What LaTeX macros and environments mean for prose. A macro not listed is an unknown word."""

from enum import Enum, auto


class Role(Enum):
    SILENT = auto()
    """Prints nothing itself; a group that follows is part of the sentence."""
    SPACE = auto()
    BREAK = auto()
    """Ends the passage."""
    TITLE = auto()
    """Ends the passage, and the next argument is a passage of its own."""
    NOTE = auto()
    """The next argument is a passage of its own, and the sentence goes on after it."""
    QUOTE = auto()


def _macros(role: Role, skipped_arguments: int, names: str) -> dict[str, tuple[Role, int]]:
    return dict.fromkeys(names.split(), (role, skipped_arguments))


# The role of a macro, and how many of its first arguments are not prose.
ROLES = {
    **_macros(
        Role.SILENT,
        0,
        "emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline "
        "ul hl mbox fbox makebox framebox hbox text textsubscript alert "
        "MakeUppercase MakeLowercase hyperref textczech footnotemark",
    ),
    **_macros(
        Role.SILENT,
        1,
        "textcolor colorbox color href hyperlink hypertarget raisebox scalebox rotatebox "
        "label index glossary nocite vspace phantom pagestyle thispagestyle selectlanguage",
    ),
    **_macros(Role.SILENT, 2, "fcolorbox resizebox multicolumn multirow fontsize"),
    **_macros(Role.SPACE, 0, "quad qquad enspace thinspace space nobreakspace newline linebreak"),
    **_macros(Role.SPACE, 0, "hfill pagebreak"),
    **_macros(Role.SPACE, 1, "hspace"),
    **_macros(
        Role.BREAK,
        0,
        "par newpage clearpage cleardoublepage maketitle tableofcontents listoffigures appendix "
        "listoftables printbibliography smallskip medskip bigskip vfill hline toprule midrule "
        "bottomrule tabularnewline cr and",
    ),
    **_macros(
        Role.BREAK,
        1,
        "documentclass usepackage RequirePackage input include bibliography bibliographystyle "
        "addbibresource bibitem cline hypersetup lstset tikzset graphicspath",
    ),
    **_macros(
        Role.BREAK,
        2,
        "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator "
        "newtheorem setlength addtolength setcounter addtocounter",
    ),
    **_macros(
        Role.BREAK,
        3,
        "newenvironment renewenvironment NewDocumentCommand RenewDocumentCommand "
        "ProvideDocumentCommand DeclareDocumentCommand definecolor addcontentsline",
    ),
    **_macros(Role.BREAK, 4, "NewDocumentEnvironment RenewDocumentEnvironment"),
    **_macros(
        Role.TITLE,
        0,
        "part chapter section subsection subsubsection paragraph subparagraph addchap addsec "
        "title subtitle caption subcaption frametitle framesubtitle centerline",
    ),
    **_macros(Role.TITLE, 1, "captionof parbox"),
    **_macros(Role.NOTE, 0, "footnote footnotetext endnote marginpar thanks"),
    **_macros(Role.QUOTE, 0, "uv enquote textquote blockquote"),
}
# These take no arguments, so a bracket after them is prose.
DECLARATIONS = frozenset(
    {"bf", "it", "em", "sl", "sc", "sf", "rm", "bfseries", "mdseries", "itshape", "slshape"}
    | {"scshape", "upshape", "sffamily", "rmfamily", "normalfont", "selectfont", "tiny", "small"}
    | {"scriptsize", "footnotesize", "normalsize", "large", "Large", "LARGE", "huge", "Huge"}
    | {"centering", "raggedright", "raggedleft", "noindent", "indent", "protect", "relax"}
    | {"nobreak", "allowbreak", "pause", "-", "/", "@", "!"}
)

ACCENTS = dict(
    zip(
        "'`^\"~=.vruHckdb",
        "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u030c\u030a\u0306\u030b\u0327\u0328\u0323\u0331",
        strict=True,
    )
)
LETTERS = {"ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å"} | dict(
    zip("oOlLi", "øØłŁı", strict=True)
)
SYMBOLS = {
    **{character: character for character in "%&$#_{}"},
    **dict.fromkeys(",;: \t\n", " "),
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "…"),
    **dict.fromkeys(("glqq", "clqq", "quotedblbase"), "„"),
    **dict.fromkeys(("grqq", "crqq", "textquotedblleft"), "“"),
    "textendash": "–",
    "textemdash": "—",
    "slash": "/",
    "S": "§",
}
LIGATURES = {"~": " ", "--": "–", "---": "—", ",,": "„", "``": "“", "''": "”"}
ESCAPES = {
    **{character: f"\\{character}" for character in "%&$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}

# Environments, named without their star.
MATH = frozenset(
    {"math", "displaymath", "equation", "eqnarray", "align", "alignat", "flalign", "gather"}
    | {"multline", "dmath", "IEEEeqnarray"}
)
CODE = frozenset(
    {"verbatim", "Verbatim", "lstlisting", "minted", "alltt", "code", "comment", "filecontents"}
    | {"tikzpicture", "tikzcd", "picture", "pspicture", "algorithmic", "thebibliography"}
)
TABLES = frozenset({"tabular", "tabularx", "tabulary", "longtable", "tblr", "tabbing"})
TITLED = frozenset({"frame", "block", "alertblock", "exampleblock"})
