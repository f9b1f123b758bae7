"""Brychcín and Konopík's word, lemma and tag trigram models, as a baseline."""
