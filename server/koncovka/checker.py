"""Text and settings in, findings out."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from koncovka.draft import Draft
from koncovka.findings import Edit, Finding
from koncovka.formats import Format
from koncovka.ignores import Ignore
from koncovka.lines import Lines
from koncovka.messages import catalogue
from koncovka.model_folder import SHIPPED, load_model
from koncovka.reader import Reader
from koncovka.review import Located, Review
from koncovka.settings import Settings
from koncovka.tokens import Span
from koncovka.verdicts import Verdict

_STEP_TOKENS = 12_000
_MOST_THREADS = 4


@lru_cache(maxsize=2)
def reader_for(model: str) -> Reader:
    threads = min(_MOST_THREADS, os.cpu_count() or 1)
    return Reader(load_model(Path(os.path.expanduser(model)) if model else SHIPPED, threads))


class Checker:
    """Checks one document, again and again: only changed sentences go to the network."""

    def __init__(self, settings: Settings, step_tokens: int = _STEP_TOKENS) -> None:
        self.settings = settings
        self.reader = reader_for(settings.model)
        self._calibration = self.reader.model.calibration
        thresholds = self._calibration.thresholds[settings.strictness]
        least_merit = {
            code: at for code, at in thresholds.items() if settings.codes.get(code, True)
        }
        self._review = Review(self.reader, settings.known_gender, step_tokens, least_merit)
        self._catalogue = catalogue(settings.language)
        self._own_words = frozenset(map(Ignore.of, settings.words))
        # Most verdicts outlive an edit, and so does their wording.
        self._wording: dict[int, tuple[Verdict, str, list[str]]] = {}

    def check(
        self,
        text: str,
        format: Format = "text",
        ignored: frozenset[Ignore] = frozenset(),
        progress: Callable[[float], object] = lambda share: None,
    ) -> list[Finding]:
        findings = []
        for step, share in self.steps(Draft(text, format)):
            findings += [finding for finding in step if not ignored_by(finding, ignored)]
            progress(share)
        return sorted(findings, key=lambda finding: finding.start)

    def steps(self, draft: Draft) -> Iterator[tuple[list[Finding], float]]:
        """Findings as they become ready, with the share of the text that is done."""
        earlier, self._wording = self._wording, {}
        for located, done in self._review.steps(draft.prose):
            shown = [item for item in located if not self._is_own(item[2].word)]
            for _, _, verdict in shown:
                self._wording[id(verdict)] = earlier.get(id(verdict)) or self._worded(verdict)
            yield [self._finding(item, draft) for item in shown], done

    def _is_own(self, word: str) -> bool:
        return bool(self._own_words) and Ignore.of(word) in self._own_words

    def _worded(self, verdict: Verdict) -> tuple[Verdict, str, list[str]]:
        cells = [suggestion.cell for suggestion in verdict.suggestions]
        labels = self._catalogue.labels(cells, verdict.cause * (verdict.reason == "preposition"))
        return verdict, self._catalogue.message(verdict, self.settings.hints), labels

    def _finding(self, located: Located, lines: Lines) -> Finding:
        passage, offset, verdict = located

        def edit(span: Span, text: str) -> Edit:
            start, end = offset + span.start, offset + span.end
            if not unicodedata.is_normalized("NFC", passage.text[start:end]):
                text = unicodedata.normalize("NFD", text)  # as the writer's keyboard does
            return Edit(*passage.span(start, end), passage.rewrite(start, end, text))

        edits = [edit(verdict.span, suggestion.text) for suggestion in verdict.suggestions]
        start, end, _ = edits[0]
        in_phrase = (passage.text[offset + a : offset + b] for (a, b), _ in verdict.phrase)
        phrase = [] if any(map(self._is_own, in_phrase)) else verdict.phrase
        line, line_start = lines.locate(start)
        _, message, labels = self._wording[id(verdict)]
        return Finding(
            start=start,
            end=end,
            line=line + 1,
            column=start - line_start + 1,
            word=lines.text[start:end],
            code=verdict.code,
            message=message,
            suggestions=[edit.text for edit in edits],
            labels=labels,
            confidence=round(verdict.confidence, 3),
            certain=verdict.confidence >= self._calibration.certain[verdict.code],
            phrase=[edit(*change) for change in phrase],
            plain_word=verdict.word,
            neighbour=verdict.neighbour,
        )


def ignored_by(finding: Finding, ignored: frozenset[Ignore]) -> list[Ignore]:
    word = finding.plain_word.lower()
    return (
        [i for i in (Ignore(word), Ignore(word, finding.neighbour)) if i in ignored]
        if ignored
        else []
    )
