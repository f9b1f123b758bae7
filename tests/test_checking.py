import unicodedata

import pytest

import koncovka
from koncovka.findings import applied


def fixes(text, format="text", **settings):
    return [(f.word, f.suggestions[0]) for f in koncovka.check(text, format, **settings)]


@pytest.mark.parametrize(
    ("text", "word", "fix", "code"),
    [
        ("Byl jsem v Praha.", "Praha", "Praze", "base-form"),
        ("Bydlíme ve velký domě.", "velký", "velkém", "base-form"),
        ("Ten dárek je pro já.", "já", "mě", "base-form"),
        ("Mluvil jsem se dva kamarády.", "dva", "dvěma", "base-form"),
        ("My rádi pracovat na zahradě.", "pracovat", "pracujeme", "base-form"),
        ("Znám hodně člověk.", "člověk", "lidí", "base-form"),
        ("Jedu tam s maminku.", "maminku", "maminkou", "ending"),
        ("Dívky šli do kina.", "šli", "šly", "ending"),
        ("Kluci hrály fotbal.", "hrály", "hráli", "ending"),
        ("Jdu ven s pesem.", "pesem", "psem", "ending"),
        ("Studuju v Prahe.", "Prahe", "Praze", "ending"),
        ("Bydlim tady dlouho.", "Bydlim", "Bydlím", "diacritics"),
        ("Ten system je dobrý.", "system", "systém", "diacritics"),
        ("To je módni časopis.", "módni", "módní", "diacritics"),
        ("Stál před mnou.", "před", "přede", "base-form"),
        ("Byl jsem v Praha \ud83d.", "Praha", "Praze", "base-form"),
        ("BYL JSEM V VODĚ CELÝ DEN.", "V", "VE", "base-form"),
        ("Byl jsem v Praha¹.", "Praha", "Praze", "base-form"),
        ("Bydlím ve mĕstĕ.", "mĕstĕ", "městě", "diacritics"),
        ("To pivo je moc dobry.", "dobry", "dobré", "base-form"),
        ("BYL JSEM V PRAHA.", "PRAHA", "PRAZE", "base-form"),
    ],
)
def test_one_mistake(text, word, fix, code):
    assert [(f.word, f.suggestions[0], f.code) for f in koncovka.check(text)] == [(word, fix, code)]


@pytest.mark.parametrize(
    "text",
    [
        "Praha je hlavní město.",
        "Pracuju doma, ale ráda pracuji i v kanceláři.",
        "Potkal jsem Xaveria Grzybka a jeho kvakoše.",
        "To je axióm, a to je citron i citrón.",
        "Bydlím na koleji s kama-\nrádkou a jsem spoko\u00ad\njená.",
        "Jdu do auto- a motoškoly.",
        "Mám chut' na pivo a ma´m hlad.",
        "Děkuji:\n- mamince\n- sestře",
        "Mluvil jsem o Laë Tôsé a o jeho práci.",
        "To je Zoë a pan Muller.",
        "Byl jsem v #Praha.",
        "Píšu na jan.novák@example.cz a na https://example.org/v/Praha.",
        "Hrad založil Karel IV. Lucemburský.",
        "Go to my room.",
        "This is the pro version of my program.",
        "Idem so psom.",
        "Včera som bol v meste s kamarátom.",
        "",
    ],
)
def test_silence(text):
    assert fixes(text) == []


def test_text_with_no_accents():
    text = "Vcera jsem cetla zajimavou knizku a pak jsem sla spat."
    fixed = applied(text, (finding.fix for finding in koncovka.check(text)))
    assert fixed == "Včera jsem četla zajímavou knížku a pak jsem šla spát."


def test_several_bare_words_make_a_phrase():
    text = "Bydlím v velký dům."
    phrase = koncovka.check(text)[-1].phrase
    assert applied(text, phrase) == "Bydlím ve velkém domě."


def test_a_sentence_of_any_length():
    text = "Byl jsem v Praze a v Brně, " * 40 + "byl jsem v Ostrava, " + "pak jsem byl doma, " * 40
    assert fixes(text) == [("Ostrava", "Ostravě")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Byl jsem v Praha.", "After “v”, use the locative (6th case): Praze"),
        (
            "Bydlíme ve velký domě.",
            "“velký” agrees with “domě”, so use the locative (6th case), masculine: velkém",
        ),
        ("Často pomáhám maminka.", "“pomáhat” takes the dative (3rd case): mamince"),
        ("Mám pět kniha.", "Use the genitive (2nd case), plural: knih"),
    ],
)
def test_reasons(text, message):
    assert [finding.message for finding in koncovka.check(text)] == [message]


def test_a_hint_keeps_the_answer_back():
    (finding,) = koncovka.check("Byl jsem v Praha.", hints=True)
    assert finding.message == "After “v”, use the locative (6th case) (o kom? o čem?)"
    assert finding.suggestions == ["Praze"]


def test_the_writers_gender():
    text = "Včera jsem být v kině."
    assert fixes(text, gender="feminine") == [("být", "byla")]
    assert fixes(text, gender="masculine") == [("být", "byl")]
    assert fixes("Ráno jsem vstala brzy. " + text) == [("být", "byla")]


def test_tense_follows_the_paragraph():
    assert koncovka.inflect("Petr přišel domů. Jana #vařit večeři.").endswith("vařila večeři.")
    assert koncovka.inflect("Petr je doma. Jana #vařit večeři.").endswith("vaří večeři.")


@pytest.mark.parametrize(
    ("marked", "inflected"),
    [
        ("Mluvím s #nový #učitelka o #Praha.", "Mluvím s novou učitelkou o Praze."),
        ("Byl jsem v [SOL] Praha [EOL].", "Byl jsem v Praze."),
        ("Jdu tam bez #iPhone.", "Jdu tam bez iPhonu."),
        ("Jedu do #praha.", "Jedu do Prahy."),
        (f"Jedu do #{'ba' * 30}.", f"Jedu do {'ba' * 30}."),
        ("Jedu do #BRNO.", "Jedu do BRNA."),
        ("Mluvil s #nejlepší kamarádem.", "Mluvil s nejlepším kamarádem."),
        ("Jedu tam s #blorka.", "Jedu tam s blorkou."),
        ("Píšu v C# a jsem #1.", "Píšu v C# a jsem #1."),
    ],
)
def test_inflect(marked, inflected):
    assert koncovka.inflect(marked) == inflected


@pytest.mark.parametrize(
    ("format", "text", "fixed"),
    [
        ("text", "Šel s\u00a0pes.", "Šel s\u00a0psem."),
        ("text", "Jsem bez\nauto.", "Jsem bez\nauta."),
        ("text", "„Byl jsem v Pra\u00adha.“", "„Byl jsem v Praze.“"),
        ("text", "Jsem\0 bez auto. \ud800", "Jsem\0 bez auta. \ud800"),
        ("html", "<p>Šel s&nbsp;pes.</p>", "<p>Šel s&nbsp;psem.</p>"),
        ("markdown", "Jsem bez **a**uto.", "Jsem bez **a**uta."),
        ("markdown", "[Jsem bez auto](./bez auto.md)", "[Jsem bez auta](./bez auto.md)"),
        (
            "markdown",
            "---\na: bez auto\n---\nJsem bez auto.",
            "---\na: bez auto\n---\nJsem bez auta.",
        ),
        ("latex", r"Šel s~pes~\autocite{kniha}.", r"Šel s~psem~\autocite{kniha}."),
        ("latex", r"Jsem bez \emph{auto}.", r"Jsem bez \emph{auta}."),
        ("commit", "Jsem bez auto\n\n# Jsem bez auto", "Jsem bez auta\n\n# Jsem bez auto"),
    ],
)
def test_fixes_leave_the_rest_alone(format, text, fixed):
    assert applied(text, (finding.fix for finding in koncovka.check(text, format))) == fixed


def test_capitals_throughout_change_nothing():
    text = "Včera jsem byla s kamarádka v Ostrava. Bydlim tam u moje tety. To je hezký dům."
    assert fixes(text.upper()) == [(word.upper(), fix.upper()) for word, fix in fixes(text)] != []


def test_frozen_expressions_are_marked_and_left_alone():
    text = "Vrátil se na svou alma mater."
    assert [token.misc for token in koncovka.tag(text)[0][4:6]] == [
        "MWE=alma_mater",
        "MWE=alma_mater|SpaceAfter=No",
    ]
    assert fixes(text, strictness="thorough") == []


def test_decomposed_accents():
    (finding,) = koncovka.check(unicodedata.normalize("NFD", "Šel s kočka."))
    assert (finding.start, finding.end, finding.suggestions[0]) == (7, 13, "koc\u030ckou")


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "# S cukrem i bez\nAuto stojí."),
        ("markdown", "```\nJsem bez auto.\n```\n\n    Jsem bez auto.\n"),
        ("markdown", "Bez `sudo` příkaz selže."),
        ("markdown", "| a | b |\n|---|---|\n| bez | auto |"),
        ("markdown", "Jsem bez **a**uta."),
        ("markdown", "<!-- koncovka: off -->\nJsem bez auto."),
        ("latex", "Pro $x$ platí věta."),
        ("latex", r"Bez \knihovna program spadne."),
        (
            "latex",
            r"\documentclass{article}\newcommand{\x}{Jsem bez auto.}\begin{document}\end{document}",
        ),
        (
            "commit",
            "Oprava\n# ------------------------ >8 ------------------------\nJsem bez auto.",
        ),
    ],
)
def test_only_prose_is_checked(format, text):
    assert fixes(text, format) == []


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html", "commit"])
@pytest.mark.parametrize(
    "text", ["a" * 10**6, "{" * 10**5, "a." * 2_000], ids=["word", "braces", "dots"]
)
def test_hostile_shapes_finish(format, text):
    assert fixes(text, format) == []


def test_wrong_arguments_are_named():
    with pytest.raises(koncovka.KoncovkaError, match="'gender'"):
        koncovka.check("", gender="x")
    with pytest.raises(koncovka.KoncovkaError, match="'docx' is not one of"):
        koncovka.check("", "docx")
    with pytest.raises(koncovka.KoncovkaError, match="limit of 20,000,000"):
        koncovka.check(" " * 20_000_001)


def test_a_phrase_leaves_the_users_own_words_alone():
    assert koncovka.check("Bydlím v velký dům.", words=["velký"])[-1].phrase == []


def test_capitals_and_addresses_are_tagged_as_they_are_checked():
    def tags(text):
        return [token.xpos for token in koncovka.tag(text)[0]]

    assert tags("BYL JSEM V PRAZE A JEDL ŘÍZEK.") == tags("Byl jsem v Praze a jedl řízek.")
    assert tags("Je to na www.example.cz") == tags("Je to na https://example.cz")


def test_a_hint_does_not_answer_the_next_finding():
    findings = koncovka.check("Mluvím s nový učitelka.", hints=True)
    assert "agrees with “učitelka”" in findings[0].message


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "Byl jsem v [Praha].\n\n[Praha]: https://example.cz"),
        ("markdown", "Viz [[Muj pritel]] a ![[muj obrazek.png]]."),
        ("markdown", "Mluvím s ~~učitelka~~ učitelkou."),
        ("html", "Mluvím s <del>učitelka</del> učitelkou."),
        ("latex", "Mluvím s \\sout{učitelka} učitelkou."),
        ("markdown", "<!-- koncovka: off (citace) -->\n\nByl jsem v Praha."),
    ],
)
def test_labels_and_struck_out_words_are_left_alone(format, text):
    assert fixes(text, format) == []
