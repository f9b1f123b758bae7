"""How each model is trained, by its name on the command line."""

from model_build.thesis.language_model import LemmatizedLanguageModel, new_language_model
from model_build.thesis.seq2seq import LemmatizedSeq2Seq, new_seq2seq
from model_build.thesis.training import Recipe

RECIPES = {
    "llm": Recipe(LemmatizedLanguageModel, new_language_model, batch_size=64, learning_rate=2e-3),
    "seq2seq": Recipe(LemmatizedSeq2Seq, new_seq2seq, batch_size=32, learning_rate=3e-4),
}
