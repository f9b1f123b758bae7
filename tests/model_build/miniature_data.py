"""A data folder of a few tables and sentences."""

import json
from itertools import product

NOUNS = {
    "F": ["žena ženy ženě ženu ženo ženě ženou", "škola školy škole školu školo škole školou",
          "Praha Prahy Praze Prahu Praho Praze Prahou", "ryba ryby rybě rybu rybo rybě rybou"],
    "I": ["hrad hradu hradu hrad hrade hradě hradem", "dům domu domu dům dome domě domem"],
}  # fmt: skip
PREPOSITIONS = {"bez": "2", "k": "3", "pro": "4", "v": "6", "před": "7"}
VERBS = {"jsem": "VB-S---1P-AA---", "je": "VB-S---3P-AA---", "být": "Vf--------A----"}


def _nouns():
    for gender, tables in NOUNS.items():
        for table in tables:
            for case, form in enumerate(table.split(), 1):
                yield table.split()[0], f"NN{gender}S{case}-----A----", form


def _preposition(form):
    return form, f"RR--{PREPOSITIONS[form]}----------", form


def _sentences():
    for verb, preposition, noun in product(("jsem", "je"), PREPOSITIONS, _nouns()):
        if noun[1][4] == PREPOSITIONS[preposition]:
            full_stop = (".", "Z:-------------", ".")
            yield [("být", VERBS[verb], verb), _preposition(preposition), noun, full_stop]


def _conllu(sentences):
    heads = [(0, "Pred"), (1, "AuxP"), (2, "Adv"), (0, "AuxK")]
    return "".join(
        "".join(
            f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
            for number, ((lemma, tag, form), (head, relation)) in enumerate(
                zip(s, heads, strict=True), 1
            )
        )
        + "\n"
        for s in sentences
    )


def write(folder):
    entries = [
        *_nouns(),
        *map(_preposition, PREPOSITIONS),
        *(("být", t, f) for f, t in VERBS.items()),
    ]
    sentences = list(_sentences())
    held_out = sentences[3::7]
    edit = {"start": 7, "end": 11, "to": "hradě"}
    essay = {"domain": "Second Learners", "source": "Jsem v hrad.", "annotators": [[edit]]}
    files = {
        "lexicon/forms.tsv": "".join("\t".join(entry) + "\n" for entry in entries),
        "treebanks/tiny-train.conllu": _conllu([s for s in sentences if s not in held_out]),
        "treebanks/tiny-dev.conllu": _conllu(held_out),
        "text/tiny.txt": "Jsem v Praze.\nJe bez domu.\n",
        "learner/tiny-train.tsv": "Jsem\tc\nv\tc\nškola\ti\n.\tc\n\n",
        "corrections/tiny-train.txt": "0 1škole\n",
        "learner/tiny-dev.jsonl": json.dumps(essay) + "\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
