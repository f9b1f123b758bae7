"""Builds the model folder that Koncovka ships: `python -m model_build STEP`."""
