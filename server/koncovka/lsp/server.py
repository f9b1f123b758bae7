"""The protocol's handlers, and the life of the server's process."""

import asyncio
import os
import re
import threading
import time
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn, get_args
from urllib.parse import unquote, urlsplit

import psutil
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from koncovka.checker import reader_for
from koncovka.draft import Draft
from koncovka.errors import KoncovkaError
from koncovka.features import MARK
from koncovka.formats import format_of_language, format_of_path
from koncovka.ignores import Ignore
from koncovka.lookup import Lookup, look_up
from koncovka.lsp import teaching
from koncovka.lsp.actions import FIX_ALL, IGNORE, QUICK_FIX, UNIGNORE, Actions, Json
from koncovka.lsp.document import Document
from koncovka.lsp.protocol import Server
from koncovka.lsp.session import Session
from koncovka.messages import catalogue
from koncovka.settings import Language, Settings

SECTION = "koncovka"
_CONFIGURATION_SECONDS = 0.5
_WATCH_SECONDS = 2
_MARKED_WORD_END = re.compile(rf"{MARK}[\w\u0300-\u036f]*\Z")


def serve_forever(flags: dict[str, object]) -> None:
    server = Server()
    session = Session(server, flags)
    _add_lifecycle(server, session)
    _add_documents(server, session)
    _add_requests(server, session)
    server.start_io()


def _add_lifecycle(server: LanguageServer, session: Session) -> None:
    preferences = session.preferences

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        language = (params.locale or "")[:2].lower()
        preferences.set_layer(
            "locale", {"language": language} if language in get_args(Language) else None
        )
        preferences.set_layer("initialization options", _own_section(params.initialization_options))
        # An editor in another container has a process id that means nothing here.
        if params.process_id and psutil.pid_exists(params.process_id):
            threading.Thread(target=_end_with, args=[params.process_id], daemon=True).start()

    async def configure(pushed: object = None) -> None:
        workspace = server.client_capabilities.workspace
        if not pushed and workspace and workspace.configuration:
            request = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            with suppress(JsonRpcException):
                pushed = next(iter(await server.workspace_configuration_async(request) or ()), None)
        if preferences.set_layer("editor settings", pushed):
            session.recheck_all()
        session.configured.set()

    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        asyncio.get_running_loop().call_later(_CONFIGURATION_SECONDS, session.configured.set)
        await configure()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def configuration_changed(params: types.DidChangeConfigurationParams) -> None:
        await configure(_own_section(params.settings))


def _add_documents(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if item.uri in session.documents:
            session.close(item.uri)
        address = urlsplit(item.uri)
        path = to_fs_path(item.uri) if address.scheme == "file" and address.path else None
        by_language = format_of_language(item.language_id)
        by_name = format_of_path(PurePosixPath(unquote(address.path)))
        # Editors call anything "plain text" that they have no mode for.
        format = (by_name if by_language in (None, "text") else by_language) or "text"
        folder = Path(path).parent if path else _root(server)
        session.documents[item.uri] = Document(
            item.uri, folder, item.version, Draft(item.text, format)
        )
        session.recheck(session.documents[item.uri])

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        if (document := session.documents.get(params.text_document.uri)) and params.content_changes:
            document.edit(params.content_changes[-1].text, params.text_document.version)
            session.recheck(document)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        session.recheck_all()  # a settings file may be among them
        latest = {change.uri: change.type for change in params.changes}
        for uri in latest.keys() & session.documents.keys():
            if latest[uri] == types.FileChangeType.Deleted:
                session.clear(uri)  # its buffer stays open, and the next edit is checked


def _add_requests(server: LanguageServer, session: Session) -> None:
    preferences = session.preferences

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL]))
    def code_actions(params: types.CodeActionParams) -> list[Json]:
        if not (document := session.documents.get(params.text_document.uri)):
            return []
        positions = session.positions(document)
        start, end = (
            positions.offset(p.line, p.character) for p in (params.range.start, params.range.end)
        )
        names = catalogue(preferences.settings(document.folder).language)
        only = [getattr(kind, "value", kind) for kind in params.context.only or ()]
        return list(
            Actions(document, positions, preferences.ignored(), names).within(start, end, only)
        )

    async def change_ignores(change: Any, word: str, neighbour: str) -> None:
        try:
            await asyncio.to_thread(change, Ignore.of(word, neighbour))
        except KoncovkaError as error:
            session.warn(str(error))
        preferences.ignored(reread=True)
        for document in session.documents.values():
            if document.is_checked:
                session.publish(document)

    @server.command(IGNORE)
    async def ignore(word: str, neighbour: str) -> None:
        await change_ignores(preferences.store.add, word, neighbour)

    @server.command(UNIGNORE)
    async def unignore(word: str, neighbour: str) -> None:
        await change_ignores(preferences.store.remove, word, neighbour)

    async def word_at(document: Document, offset: int) -> Lookup | None:
        settings, draft = preferences.settings(document.folder), document.draft
        try:
            found = await session.off_loop(
                lambda: look_up(draft, offset, reader_for(settings.model), settings.known_gender)
            )
        except KoncovkaError:
            return None  # the document's check reports it
        return found if document.draft is draft else None

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> Json | None:
        if not (document := session.documents.get(params.text_document.uri)):
            return None
        positions, settings = session.positions(document), preferences.settings(document.folder)
        found = await word_at(
            document, positions.offset(params.position.line, params.position.character)
        )
        return found and teaching.hover(
            found, positions, catalogue(settings.language), settings.hints
        )

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([MARK]))
    async def complete(params: types.CompletionParams) -> Json | None:
        if not (document := session.documents.get(params.text_document.uri)):
            return None
        positions, settings = session.positions(document), preferences.settings(document.folder)
        offset = positions.offset(params.position.line, params.position.character)
        if not _MARKED_WORD_END.search(document.draft.text, max(0, offset - 64), offset):
            return None
        found = await word_at(document, offset)
        items = (
            teaching.completions(found, positions, catalogue(settings.language))
            if found and found.word.marked
            else []
        )
        return {"isIncomplete": True, "items": items}  # each further letter makes another lemma


def _own_section(settings: object) -> object:
    """Clients send our settings under our name, or bare, or send only other servers'."""
    if not isinstance(settings, dict):
        return settings
    bare = settings.keys() & Settings.__struct_fields__
    return settings.get(SECTION, settings if bare else None)


def _root(server: LanguageServer) -> Path | None:
    return Path(server.workspace.root_path) if server.workspace.root_path else None


def _end_with(editor_id: int) -> NoReturn:
    with suppress(psutil.NoSuchProcess):
        editor = psutil.Process(editor_id)
        while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_SECONDS)
    os._exit(1)
