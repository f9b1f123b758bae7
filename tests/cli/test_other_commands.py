import json


def test_inflect(cli):
    assert cli("inflect", "Byl jsem v #Praha.").out == "Byl jsem v Praze.\n"
    assert cli("inflect", stdin="Jdu do #škola.\r\n\nAhoj").out == "Jdu do školy.\n\nAhoj\n"


def test_forms_as_a_table(cli):
    lines = [line.split() for line in cli("forms", "žena").out.splitlines()]
    assert lines[:4] == [
        ["žena", "(feminine)"],
        ["singular", "plural"],
        ["nominative", "žena", "ženy"],
        ["genitive", "ženy", "žen"],
    ]


def test_forms_as_json(cli):
    rows = json.loads(cli("forms", "--format=json", "Praze").out)
    assert rows[1] == {"word": "Praze", "lemma": "Praha", "form": "Prahy", "tag": "NNFS2-----A----"}


def test_forms_of_no_word(cli):
    assert cli("forms", "a b") == (2, "", "koncovka: 'a b' is not a single word\n")


def test_tag(cli):
    lines = cli("tag", stdin="Bydlím v\nPraze.").out.split("\n")
    assert lines[:2] == ["# sent_id = 1", "# text = Bydlím v Praze."]
    assert lines[4].split("\t") == [
        "3",
        "Praze",
        "Praha",
        "PROPN",
        "NNFS6-----A----",
        "Case=Loc|Gender=Fem|Number=Sing|Polarity=Pos",
        "_",
        "_",
        "_",
        "SpaceAfter=No",
    ]
    assert lines[6:] == ["", ""]


def test_attributive_tags(cli):
    assert "\tk1gInSc1\t" in cli("tag", "--tagset=attributive", stdin="Ten hrad je starý.").out


def test_tag_keeps_given_tokens(cli):
    rows = [("1", "Přišel"), ("2-3", "abych"), ("2", "aby"), ("3", "bych"), ("4", "New York")]
    given = "# sent_id = x\n" + "".join(
        f"{n}\t{form}" + "\t_" * 4 + "\t0\tdep\t_\t_\n" for n, form in rows
    )
    comment, *out = [
        line.split("\t")
        for line in cli("tag", "--input=conllu", stdin=given).out.strip().split("\n")
    ]
    assert (comment, [tuple(row[:2]) for row in out]) == (["# sent_id = x"], rows)
    assert (out[0][2], out[0][7], out[1][2]) == ("přijít", "dep", "_")


def test_tag_names_a_broken_line(cli):
    result = cli("tag", "--input=conllu", stdin="# x\n1 pes\n")
    assert result.status == 2 and "line 2" in result.err
