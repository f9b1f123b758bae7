"""Keeps each open document's diagnostics current, with the model off the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from koncovka.checker import Checker, ignored_by
from koncovka.errors import KoncovkaError
from koncovka.findings import Finding
from koncovka.lsp.actions import diagnostic
from koncovka.lsp.document import Document
from koncovka.lsp.positions import Positions
from koncovka.lsp.preferences import Preferences

Result = TypeVar("Result")
_TYPING_PAUSE_SECONDS = 1.5
_PARTIAL_SECONDS = 0.05  # and twice as long each time after that
_LONG_CHARACTERS = 20_000  # shorter documents show all their findings at once
_STEP_TOKENS = 256  # short steps let documents take turns


class Session:
    def __init__(self, server: LanguageServer, flags: dict[str, object]) -> None:
        self.documents: dict[str, Document] = {}
        self.preferences = Preferences(flags, self.warn_once)
        self.configured = asyncio.Event()
        self._server = server
        self._executor = ThreadPoolExecutor(1, "model")
        self._warned: set[str] = set()

    def warn(self, message: str) -> None:
        # VS Code would turn a Markdown link in a setting's name or value into a command.
        text = f"Koncovka: {message}".replace("](", "] (")
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, text))

    def warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.warn(message)

    def positions(self, document: Document) -> Positions:
        encoding = self._server.workspace.position_encoding or "utf-16"
        return Positions(document.draft, getattr(encoding, "value", encoding))

    async def off_loop(self, work: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._executor, work, *arguments)

    def recheck(self, document: Document) -> None:
        if document.task:
            document.task.cancel()
        document.task = asyncio.create_task(self._check(document))

    def recheck_all(self) -> None:
        for document in self.documents.values():
            self.recheck(document)

    def close(self, uri: str) -> None:
        self.clear(uri)
        self.documents.pop(uri, None)

    def clear(self, uri: str) -> None:
        if (document := self.documents.get(uri)) and document.task:
            document.task.cancel()
        self._send({"uri": uri, "diagnostics": []})

    def publish(self, document: Document) -> bool:
        """Whether a finding was held back, because its word is still being typed."""
        ignored, positions = self.preferences.ignored(), self.positions(document)
        active = [finding for finding in document.findings if not ignored_by(finding, ignored)]
        shown = [diagnostic(f, positions) for f in active if f.end != document.typed_word_end]
        self._send({"uri": document.uri, "version": document.version, "diagnostics": shown})
        return len(shown) < len(active)

    def _send(self, params: dict[str, Any]) -> None:
        # As plain JSON, which is many times faster than through lsprotocol's types.
        method = types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
        self._server.protocol._send_data({"jsonrpc": "2.0", "method": method, "params": params})

    async def _check(self, document: Document) -> None:
        await self.configured.wait()
        try:
            findings = await self._findings(document)
        except Exception as error:
            # Only our own messages are sure to hold none of the user's text.
            known = isinstance(error, KoncovkaError)
            self.warn_once(str(error) if known else f"a check failed ({type(error).__name__})")
            document.checker, findings = None, []
        document.store(findings)
        if self.publish(document):
            await asyncio.sleep(_TYPING_PAUSE_SECONDS)
            document.typed_word_end = None
            self.publish(document)

    async def _findings(self, document: Document) -> list[Finding]:
        settings = self.preferences.settings(document.folder)
        if not document.checker or document.checker.settings != settings:
            document.checker = await self.off_loop(Checker, settings, _STEP_TOKENS)
        steps = document.checker.steps(document.draft)
        findings: list[Finding] = []
        wait, last_shown = _PARTIAL_SECONDS, time.monotonic()
        is_long = len(document.draft.text) > _LONG_CHARACTERS
        while True:
            found, done = await self.off_loop(next, steps)
            findings += found
            if done == 1:
                return sorted(findings, key=lambda finding: finding.start)
            if found and is_long and time.monotonic() - last_shown > wait:
                later = [f for f in document.findings if f.start > findings[-1].end]
                document.store(findings + later)
                self.publish(document)
                wait, last_shown = 2 * wait, time.monotonic()
