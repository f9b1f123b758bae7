import pytest
from lsprotocol import types

LONG = "\n\n".join(f"Byl jsem {number} dní v Praha." for number in range(5, 6000))


def places(diagnostics):
    return [
        (d.range.start.line, d.range.start.character, d.range.end.character) for d in diagnostics
    ]


@pytest.mark.parametrize(("encoding", "column"), [("utf-16", 12), ("utf-8", 15), ("utf-32", 11)])
async def test_positions_count_in_the_negotiated_units(start, encoding, column):
    editor = await start(encoding)
    assert places(await editor.open("Žiju 😀 bez auto.")) == [(0, column, column + 4)]
    (edit,) = (await editor.actions(column))[0].edit.changes["untitled:Untitled-1"]
    assert (edit.new_text, edit.range.start.character) == ("auta", column)


async def test_only_lsp_line_breaks_count(editor):
    assert places(await editor.open("Ahoj.\u2028\x0c\r\n\r\nJsem bez auto\r\nJá")) == [(2, 9, 13)]
    await editor.change("Jsem bez auto\r\n\r\nAhoj.")
    assert (await editor.actions(500))[0].title.startswith("auta")


async def test_an_edit_updates_and_closing_clears(editor):
    (found,) = await editor.open("Byl jsem v Praha.")
    assert (found.code, found.source) == ("base-form", "koncovka")
    assert await editor.change("Byl jsem v Praze.") == []
    assert len(await editor.change("Byl jsem v Brno.")) == 1
    editor.send_close()
    assert not (await editor.next()).diagnostics


async def test_a_deleted_file_is_cleared_until_its_buffer_is_edited(editor):
    await editor.open("Byl jsem v Praha.", uri := "file:///gone.txt")
    deleted = types.FileEvent(uri, types.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([deleted]))
    assert not (await editor.next()).diagnostics
    editor.send_change("Byl jsem v Brno.", uri)
    assert len(await editor.diagnostics(uri)) == 1


async def test_formats_by_language_or_name(editor):
    text = "# Jsem bez auto.\n\n`Jsem bez auto.`"
    assert len(await editor.open(text, "file://", "text")) == 2
    assert places(await editor.open(text, "untitled:2", "markdown")) == [(0, 11, 15)]
    assert places(await editor.open(text, "file:///none/a%20b.md", "")) == [(0, 11, 15)]
    assert places(
        await editor.open(text.replace("`", " "), "vscode-scm:git/scm0/input", "scminput")
    ) == [(2, 10, 14)]


async def test_the_word_being_typed_waits_for_a_separator_or_a_pause(editor):
    await editor.open("Šel s kamará")
    assert await editor.change("Šel s kamarád") == []
    assert len(await editor.diagnostics()) == 1
    assert await editor.change("Šel s kamarád a s bratr") != await editor.change(
        "Šel s kamarád a s bratr "
    )


async def test_superseded_and_closed_work_is_never_published(editor):
    editor.send_open(LONG)
    editor.send_change("Jsem bez auto.")
    assert len(await editor.diagnostics()) == 1
    editor.send_open(LONG, "untitled:closed")
    editor.send_close("untitled:closed")
    while (await editor.next()).version is not None:
        pass
    for text in ("Ahoj.", "Nazdar."):
        editor.send_change(text)
        assert (await editor.next()).version == editor.versions["untitled:Untitled-1"]


async def test_a_long_file_shows_findings_early_and_blocks_nothing(editor):
    await editor.open("Byl jsem v Praha.")
    assert 0 < len(await editor.open(LONG, "untitled:long")) < 5000
    editor.send_change("Ahoj. Byl jsem v Praha.")
    assert (await editor.actions(18))[0].edit.changes["untitled:Untitled-1"][
        0
    ].range.start.character == 17
    while (params := await editor.next()).uri == "untitled:long":
        assert len(params.diagnostics) < 5900


async def test_a_failure_in_one_document_leaves_the_server_serving(editor):
    assert await editor.open(" " * 20_000_001, "untitled:huge") == []
    assert "limit" in editor.client.messages[0].message
    assert len(await editor.open("Byl jsem v Praha.")) == 1
