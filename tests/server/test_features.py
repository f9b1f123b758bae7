def applied(text, action):
    (edits,) = action.edit.changes.values()
    for edit in reversed(edits):
        text = text[: edit.range.start.character] + edit.new_text + text[edit.range.end.character :]
    return text


async def test_quick_fixes(editor):
    text = "Byl jsem v Praha."
    await editor.open(text)
    best, *others = await editor.actions(12, ["quickfix"])
    assert (applied(text, best), best.is_preferred) == ("Byl jsem v Praze.", True)
    assert [action.title for action in others] == [
        "Ignore this finding",
        "Ignore “Praha” everywhere",
    ]
    assert not await editor.actions(1)


async def test_one_action_fixes_the_phrase(editor):
    text = "Bydlím v velký dům."
    await editor.open(text)
    phrase = (await editor.actions(16))[1]
    assert phrase.title == "Fix the phrase: ve velkém domě"
    assert applied(text, phrase) == "Bydlím ve velkém domě."


async def test_fix_all_applies_the_certain_fixes(editor):
    text = "Byl jsem v Praha. Včera jsem být doma. Jdu do škola."
    await editor.open(text)
    (action,) = await editor.actions(0, ["source.fixAll"])
    assert applied(text, action) == "Byl jsem v Praze. Včera jsem být doma. Jdu do školy."


async def test_hover_shows_the_form_in_its_table(editor):
    await editor.open("Dal jsem to **sestře** a `kód`. Go to the room.", language="markdown")
    hover = await editor.hover(16)
    assert hover.contents.value.startswith("**sestra (feminine)**: dative (3rd case), singular\n")
    assert "| dative | **▸ sestře** | sestrám |" in hover.contents.value
    assert "| locative | sestře | sestrách |" in hover.contents.value
    assert (hover.range.start.character, hover.range.end.character) == (14, 20)
    assert (await editor.hover(27), await editor.hover(36)) == (None, None)


async def test_a_marked_lemma_completes_and_is_no_finding(editor):
    assert await editor.open("Byl jsem v #Praha") == []
    first = (await editor.complete(17)).items[0]
    assert (first.text_edit.new_text, first.text_edit.range.start.character) == ("Praze", 11)
    assert (first.filter_text, first.detail) == ("#Praha", "locative (6th case), singular")
    assert await editor.complete(8) is None


async def test_hint_mode_keeps_the_answer_for_the_quick_fix(start):
    editor = await start(settings={"hints": True})
    (found,) = await editor.open("Byl jsem v Praha.")
    assert "o kom? o čem?" in found.message and "Praze" not in found.message
    assert "▸" not in (await editor.hover(12)).contents.value
    assert (await editor.actions(12))[0].title == "Praze"
