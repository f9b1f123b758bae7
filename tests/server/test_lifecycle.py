import json
import subprocess
import sys

import pytest

from koncovka.lsp.protocol import Server

SECRET = "Byl jsem v Praha s tajemství."


def send(server, method, params=None, **rest):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def wait_for(server, text):
    while True:
        length = int(server.stdout.readline().split()[1])
        while server.stdout.readline().strip():
            pass
        if text.encode() in server.stdout.read(length):
            return


@pytest.mark.parametrize("ending", ["exit", "closed input", "dead editor"])
def test_the_process_ends_in_the_middle_of_a_long_check(ending, tmp_path):
    pipe, log = subprocess.PIPE, tmp_path / "log"
    with (
        log.open("wb") as errors,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=pipe) as editor,
        subprocess.Popen(
            [sys.executable, "-m", "koncovka", "serve"], stdin=pipe, stdout=pipe, stderr=errors
        ) as server,
    ):
        try:
            send(server, "initialize", {"processId": editor.pid, "capabilities": {}}, id=1)
            send(server, "initialized", {})
            send(server, "textDocument/didOpen", {"textDocument": SECRET})  # malformed
            text = SECRET + "".join(f"\n\nMám tady {number} knih." for number in range(5, 400_000))
            document = {"uri": "untitled:1", "languageId": "text", "version": 1, "text": text}
            send(server, "textDocument/didOpen", {"textDocument": document})
            wait_for(server, "publishDiagnostics")
            if ending == "exit":
                send(server, "shutdown", id=2)
                wait_for(server, '"id": 2')
                send(server, "exit")
            elif ending == "closed input":
                server.stdin.close()
            else:
                editor.kill()
            assert server.wait(20) == (0 if ending == "exit" else 1)
        finally:
            server.kill()
            editor.kill()
    assert "tajem" not in log.read_text()


def test_a_notification_leaves_nothing_behind():
    protocol = Server().protocol
    for method, params in [("initialized", {}), ("$/setTrace", {"value": "off"})] * 5:
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        protocol.handle_message(protocol.structure_message(message))
    assert protocol._request_futures == {}
