"""A model folder: the morphology, the network, and the calibration that goes with them."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import msgspec

from koncovka.calibration import Calibration
from koncovka.common_words import CommonWords
from koncovka.errors import KoncovkaError
from koncovka.morphology import Morphology
from koncovka.network import Network
from koncovka.usage import Usage

SHIPPED = Path(__file__).with_name("model")
FORMAT_VERSION = 1
_DESCRIPTION = "model.json"
_PARTS = ("morphology", "network")


class _Header(msgspec.Struct):
    format: int


class _Description(_Header):
    checksums: dict[str, int]  # native code would crash on a damaged file, or misread it
    calibration: Calibration


@dataclass(frozen=True)
class Model:
    morphology: Morphology
    common_words: CommonWords
    network: Network
    usage: Usage
    calibration: Calibration


def load_model(folder: Path, threads: int) -> Model:
    try:
        stored = (folder / _DESCRIPTION).read_bytes()
        if (version := msgspec.json.decode(stored, type=_Header).format) != FORMAT_VERSION:
            raise ValueError(f"it has format {version}, and this release reads {FORMAT_VERSION}")
        description = msgspec.json.decode(stored, type=_Description)
        for name, checksum in description.checksums.items():
            if _checksum(folder / name) != checksum:
                raise ValueError(f"{name} is damaged")
        usage = msgspec.json.decode((folder / "morphology" / "usage.json").read_bytes(), type=Usage)
        network = Network(folder / "network", threads)
        morphology = Morphology(folder / "morphology")
        common_words = CommonWords(folder / "morphology", morphology)
        return Model(morphology, common_words, network, usage, description.calibration)
    except msgspec.MsgspecError as error:
        cause = f"{_DESCRIPTION}: {error}"
    except OSError as error:
        cause = f"{Path(error.filename or '').name}: {error.strerror}"
    except (ValueError, KeyError, RuntimeError, BadZipFile) as error:
        cause = " ".join(str(error).split())
    raise KoncovkaError(f"{folder}: not a usable model folder: {cause}")


def write_description(folder: Path, calibration: Calibration) -> None:
    paths = sorted(path for part in _PARTS for path in (folder / part).iterdir())
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in paths}
    description = msgspec.json.encode(_Description(FORMAT_VERSION, checksums, calibration))
    (folder / _DESCRIPTION).write_bytes(msgspec.json.format(description) + b"\n")


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
