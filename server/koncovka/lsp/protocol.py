"""pygls, less the habits that would leak text or memory, or keep the process alive."""

import logging
import os
from concurrent.futures import Future
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol


class _Protocol(LanguageServerProtocol):
    def _check_handler_result(self, future: Future[Any]) -> None:
        """pygls would keep the future of every notification, and so of every keystroke."""
        super()._check_handler_result(future)
        self._request_futures = {id: f for id, f in self._request_futures.items() if not f.done()}


class Server(LanguageServer):
    def __init__(self) -> None:
        logging.getLogger("pygls").setLevel(logging.CRITICAL)  # its logs quote whole messages
        sync = types.TextDocumentSyncKind.Full
        super().__init__("koncovka", version("koncovka"), sync, protocol_cls=_Protocol)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """pygls would show the error's message, which may quote the user's text."""
        message = f"Koncovka: a request failed ({type(error).__name__})"
        self.window_log_message(types.LogMessageParams(types.MessageType.Error, message))

    def shutdown(self) -> None:
        """pygls would wait here for a thread that is blocked on standard input."""
        os._exit(0 if self.protocol._shutdown else 1)
