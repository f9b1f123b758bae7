"""Copies the model with every fix marked certain, so fix-all tests hold under any calibration."""

import json
import shutil
import sys
from pathlib import Path

import koncovka

manifest = (
    shutil.copytree(Path(koncovka.__file__).parent / "model", Path(sys.argv[1])) / "model.json"
)
values = json.loads(manifest.read_text(encoding="utf-8"))
values["calibration"]["certain"] = dict.fromkeys(values["calibration"]["certain"], 0)
manifest.write_text(json.dumps(values), encoding="utf-8")
