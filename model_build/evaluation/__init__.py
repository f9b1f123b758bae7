"""The `evaluate` step: figures for a model folder, on the dev sets of the data folder."""
