"""The trigram models as a judge of which form belongs in a sentence."""

from collections.abc import Sequence

import numpy as np

from koncovka.morphology import Lexeme, Morphology
from koncovka.patterns import Slot
from model_build.inflection_cases import Case, copy_baseline
from model_build.ngrams.interpolation import MIXTURES
from model_build.ngrams.kneser_ney import Chances, Integers
from model_build.ngrams.models import BOUNDARY, LEMMA, TAG, UNKNOWN, WORD, Models, Options

_MOST_ANALYSES = 8
_NEGLIGIBLE_READING = 0.002


class TrigramInflector:
    """Reads plain words: their lemmas and tags are summed over, not given."""

    def __init__(self, models: Models, morphology: Morphology, mixture: str = "WLT") -> None:
        self._models, self._morphology = models, morphology
        self._weights = models.weights[[MIXTURES.index(mixture)]]
        tags = sorted(models.numbers[TAG].items(), key=lambda item: models.counts[TAG][item[1]])
        self._commonest_tag = {_tag_key(tag): tag for tag, _ in tags}

    def __call__(self, case: Case) -> str:
        lexemes = self.lexemes(case)
        forms = [form for lexeme in lexemes for form in lexeme.forms() if form.slot.standard]
        # The commoner form wins a tie between two that the corpus lacks.
        forms.sort(key=lambda form: -form.frequency)
        texts = list(dict.fromkeys(form.text for form in forms))
        return texts[self.fit(case, texts, lexemes).argmax()] if texts else copy_baseline(case)

    def lexemes(self, case: Case) -> list[Lexeme]:
        readings = self._morphology.lemma_readings(copy_baseline(case))
        likely = (r for r in readings if r.weight >= _NEGLIGIBLE_READING * readings[0].weight)
        return list(dict.fromkeys(reading.lexeme for reading in likely))

    def fit(self, case: Case, texts: Sequence[str], lexemes: Sequence[Lexeme]) -> Chances:
        """How well each text, a form of one of the lexemes, fits in the marked place."""
        by_text = [self._options_in(lexemes, text) for text in texts]
        words = ["", "", *case.forms, "", ""][case.position : case.position + 5]
        before, after = map(self._options, words[:2]), map(self._options, words[3:])
        by_analysis = self._models.fit([*before, Options.joined(by_text), *after], self._weights)[0]
        starts = np.cumsum([0, *(len(options.analyses) for options in by_text[:-1])])
        return np.asarray(np.add.reduceat(by_analysis, starts))

    def _options_in(self, lexemes: Sequence[Lexeme], text: str) -> Options:
        """The analyses in the tables, and those that the corpus has under the same lemmas."""
        counts = {
            self._models.analysis(text, lexeme.plain_lemma, self._corpus_tag(lexeme, slot)): 1
            for lexeme in lexemes
            for slot in lexeme.pattern.slots
            if lexeme.stem + slot.ending == text
        } or {(UNKNOWN,) * 3: 1}
        lemmas = {analysis[LEMMA] for analysis in counts}
        for analysis, count in zip(*self._seen(text), strict=True):
            if analysis[LEMMA] in lemmas:
                counts[tuple(analysis)] = 1 + count
        return Options.of_word(np.array(list(counts)), np.array(list(counts.values())))

    def _options(self, word: str) -> Options:
        if not word:
            return Options.of_word(np.full((1, 3), BOUNDARY))
        analyses, counts = self._seen(word)
        if len(counts):
            commonest = np.argsort(-counts, kind="stable")[:_MOST_ANALYSES]
            return Options.of_word(analyses[commonest], counts[commonest])
        lexemes = [reading.lexeme for reading in self._morphology.readings(word)[:1]]
        return self._options_in(lexemes, word.lower())

    def _corpus_tag(self, lexeme: Lexeme, slot: Slot) -> str:
        return self._commonest_tag.get(_tag_key(lexeme.tag(slot)), "?")

    def _seen(self, word: str) -> tuple[Integers, Integers]:
        return self._models.seen_analyses(self._models.numbers[WORD].get(word.lower(), UNKNOWN))


def _tag_key(tag: str) -> str:
    """The positions on which the versions of the Prague tag set agree."""
    return tag[:5] + tag[7:8] * (tag[:2] in ("VB", "Vi", "Vc")) + tag[9:11]
