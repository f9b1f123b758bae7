"""WordPiece vocabularies: learned from the corpus, or cut down from a pretrained one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

SPECIAL_PIECES = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[SOL]", "[EOL]")
PAD, UNKNOWN, START, END, START_OF_LEMMA, END_OF_LEMMA = range(len(SPECIAL_PIECES))
_CONTINUATION = "##"


class Vocabulary:
    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = list(pieces)
        tokenizer = _tokenizer(pieces)
        self._word_ids = cache(lambda word: tokenizer.encode(word).ids)

    def encode(self, *words: str) -> list[int]:
        return [piece for word in words for piece in self._word_ids(word)]

    def decode_word(self, ids: Iterable[int]) -> str:
        word = ""
        for piece in ids:
            if piece == END:
                break
            word += self.pieces[piece].removeprefix(_CONTINUATION)
        return word


def learned_vocabulary(word_counts: Counter[str], size: int) -> Vocabulary:
    tokenizer = _tokenizer(SPECIAL_PIECES)
    # Left to itself, the trainer numbers the letters in hash order, and ties differ between runs.
    fixed = [*SPECIAL_PIECES, *_letter_pieces(word_counts)]
    trainer = trainers.WordPieceTrainer(vocab_size=size, special_tokens=fixed, show_progress=False)
    tokenizer.train_from_iterator((f"{w} " * count for w, count in word_counts.items()), trainer)
    ids = tokenizer.get_vocab()
    return Vocabulary(sorted(ids, key=ids.__getitem__))


def pruned_vocabulary(pieces: Sequence[str], word_counts: Counter[str], size: int) -> Vocabulary:
    """The `size` pieces that the corpus uses most, and its letters to spell everything else."""
    whole = Vocabulary(pieces)
    piece_counts: Counter[str] = Counter()
    for word, count in word_counts.items():
        for piece in whole.encode(word):
            piece_counts[pieces[piece]] += count
    known = set(pieces)
    letters = [letter for letter in _letter_pieces(word_counts) if letter in known]
    common = [piece for piece, _ in piece_counts.most_common(size)]
    return Vocabulary(list(dict.fromkeys([*SPECIAL_PIECES, *letters, *common])))


def _letter_pieces(words: Iterable[str]) -> list[str]:
    letters = sorted(set("".join(words)))
    return [*letters, *(_CONTINUATION + letter for letter in letters)]


def _tokenizer(pieces: Sequence[str]) -> Tokenizer:
    ids = {piece: index for index, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token=SPECIAL_PIECES[UNKNOWN]))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer
