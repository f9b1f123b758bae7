"""Which format a file name or an editor's language id stands for."""

from pathlib import PurePath
from typing import Literal

Format = Literal["text", "markdown", "latex", "html", "commit"]


def _index(names: dict[Format, str]) -> dict[str, Format]:
    return {name: format for format, listed in names.items() for name in listed.split()}


_BY_FILE_NAME = _index(
    {"commit": "commit_editmsg merge_msg squash_msg tag_editmsg notes_editmsg edit_description"}
)
_BY_SUFFIX = _index(
    {
        "text": ".txt .text",
        "markdown": ".md .markdown .mdown .mdwn .mkd .mkdn .mdx .rmd .qmd",
        "latex": ".tex .ltx .latex",
        "html": ".html .htm .xhtml",
    }
)
_BY_LANGUAGE = _index(
    {
        "text": "plaintext text txt plain",
        "markdown": "markdown md gfm mdx markdown.mdx multimarkdown pandoc quarto rmd rmarkdown",
        "latex": "latex tex plaintex plain-tex",
        "html": "html xhtml mhtml",
        "commit": "gitcommit git-commit git_commit scminput",
    }
)


def format_of_path(path: PurePath) -> Format | None:
    """None for a file that a folder walk should skip."""
    return _BY_FILE_NAME.get(path.name.lower()) or _BY_SUFFIX.get(path.suffix.lower())


def format_of_language(language_id: str) -> Format | None:
    # Zed sends the language's display name, such as "Plain Text" or "Git Commit".
    return _BY_LANGUAGE.get(language_id.lower().replace(" ", ""))
