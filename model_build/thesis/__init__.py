"""The inflection thesis's two transformer models, as baselines for the shipped one."""
