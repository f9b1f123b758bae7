"""The server as an editor meets it: start, edits, requests and memory."""

import json
import random
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import Any

import psutil

Json = dict[str, Any]
_DOCUMENT = {"uri": "untitled:benchmark"}
_REQUESTS = 100


class Client:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._number = 0

    def notify(self, method: str, params: Json, **extra: int) -> None:
        assert self.process.stdin
        message = {"jsonrpc": "2.0", "method": method, "params": params, **extra}
        body = json.dumps(message, ensure_ascii=False).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def until(self, wanted: Callable[[Json], object]) -> Json:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split()[1])
            while self.process.stdout.readline().strip():
                pass
            message: Json = json.loads(self.process.stdout.read(length))
            if wanted(message):
                return message

    def request(self, method: str, params: Json) -> Json:
        self._number += 1
        self.notify(method, params, id=self._number)
        return self.until(lambda message: message.get("id") == self._number)

    def change(self, text: str) -> Json:
        self._number += 1
        document = _DOCUMENT | {"version": self._number}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
        )
        return self.until(lambda message: message.get("params", {}).get("version") == self._number)


def measure(command: list[str], markdown: str, edits: int) -> Iterator[tuple[str, float, str]]:
    text = "Byl jsem v Praha a v #Brno.\n\n" + markdown
    started = time.perf_counter()
    client = Client([*command, "serve"])
    with client.process:
        client.request("initialize", {"capabilities": {}})
        client.notify("initialized", {})
        item = _DOCUMENT | {"languageId": "markdown", "version": 0, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": item})
        client.until(lambda message: message.get("params", {}).get("diagnostics"))
        yield "start to first finding", 1000 * (time.perf_counter() - started), "ms"
        server = psutil.Process(client.process.pid)
        while server.cpu_percent(0.3):
            pass

        chance, times, memory = random.Random(0), [], []
        ends = [match.end() for match in re.finditer(r"\w+(?= )", text)][10:]
        for number in range(edits):
            # One keystroke mistypes a word somewhere, and the next puts it back.
            at = chance.choice(ends)
            mistyped = text[: at - 1] + chance.choice("aeiouyí") + text[at:]
            times.append(_timed(client.change, text if number % 2 else mistyped))
            if number in (edits // 2, edits - 1):
                memory.append(server.memory_info().rss / 1e6)
        yield "edit, 95th percentile", _slow_end(times), "ms"
        yield f"memory after {edits // 2:,} edits", memory[0], "MB"
        yield f"memory after {edits:,} edits", memory[1], "MB"

        for method, column in (("hover", 12), ("completion", 26), ("codeAction", 12)):
            position = {"line": 0, "character": column}
            params = {
                "textDocument": _DOCUMENT,
                "position": position,
                "context": {"triggerKind": 1, "diagnostics": []},
            }
            params["range"] = {"start": position, "end": position}
            times = [
                _timed(client.request, f"textDocument/{method}", params) for _ in range(_REQUESTS)
            ]
            yield f"{method}, 95th percentile", _slow_end(times), "ms"
        yield "CPU when idle", server.cpu_percent(3), "%"


def _timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def _slow_end(times: list[float]) -> float:
    return sorted(times)[int(0.95 * len(times))]
