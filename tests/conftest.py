import pytest

FOLDER_VARIABLES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """No test sees or changes the settings and ignores of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    for name in (*FOLDER_VARIABLES, "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))
    (home / "koncovka").mkdir()
    return home / "koncovka"
