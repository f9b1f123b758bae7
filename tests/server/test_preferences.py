import koncovka.cli

TEXT = "Byl jsem v Praha."


def titled(actions, prefix):
    return next(action for action in actions if action.title.startswith(prefix))


async def test_an_ignored_finding_is_stored_and_can_be_undone(start, tmp_path):
    editor = await start()
    await editor.open(TEXT)
    await editor.run(titled(await editor.actions(12), "Ignore this"))
    assert await editor.diagnostics() == []
    assert len(await editor.change("Loni jsem byl v Praha u tety. Jedu do Praha.")) == 1

    (tmp_path / "a.txt").write_text(TEXT)
    assert koncovka.cli.main(["check", str(tmp_path / "a.txt")]) == 0
    restarted = await start()
    assert await restarted.open(TEXT) == []
    await restarted.run(titled(await restarted.actions(12), "Stop ignoring"))
    assert len(await restarted.diagnostics()) == 1


async def test_an_ignored_word_is_ignored_everywhere(editor):
    assert len(await editor.open(TEXT + " Jedu do Praha.")) == 2
    await editor.run(titled(await editor.actions(12), "Ignore “Praha”"))
    assert await editor.diagnostics() == []


async def test_damaged_ignores_are_reported_and_checking_goes_on(start, user_folders):
    (user_folders / "ignores.db").write_text("damaged " * 50)
    editor = await start()
    assert len(await editor.open(TEXT)) == 1
    await editor.run(titled(await editor.actions(12), "Ignore"))
    assert "ignores.db" in editor.client.messages[0].message
    assert (user_folders / "ignores.db").read_text() == "damaged " * 50


async def test_a_wrong_setting_gives_one_warning(start):
    editor = await start(settings={"hints": "yes", "language": "cs", "gender": None})
    assert "lokál" in (await editor.open(TEXT))[0].message
    await editor.change(TEXT + " ")
    (warning,) = editor.client.messages
    assert "'hints'" in warning.message


async def test_changed_settings_take_effect_at_once(editor):
    await editor.open(TEXT)
    editor.configure({"codes": {"base-form": False}})
    assert await editor.diagnostics() == []
    assert editor.client.messages == []


async def test_the_locale_yields_to_the_project_file(start, tmp_path):
    editor = await start(locale="uk-UA")
    (tmp_path / "koncovka.toml").write_text('language = "cs"')
    assert "місцевий" in (await editor.open(TEXT))[0].message
    assert "lokál" in (await editor.open(TEXT, (tmp_path / "sub" / "a.txt").as_uri()))[0].message


async def test_a_missing_model_is_named(start):
    editor = await start(initialization_options={"model": "no-such-folder"})
    assert await editor.open(TEXT) == []
    assert "no-such-folder" in editor.client.messages[0].message
