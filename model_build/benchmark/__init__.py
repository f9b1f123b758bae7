"""The `benchmark` step: every interface timed, beside a sentence-rewriting transformer."""
