import ast
import asyncio
import sys

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig

COMMAND = [sys.executable, "-m", "koncovka", "serve"]
URI = "untitled:Untitled-1"


class Editor:
    """A real server, driven as an editor drives it."""

    def __init__(self, client):
        self.client = client
        self.settings = None
        self.published = asyncio.Queue()
        self.versions = {}
        features = client.protocol.fm.features

        async def keep(params):
            self.published.put_nowait(params)

        features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = keep
        features[types.WORKSPACE_CONFIGURATION] = lambda params: [self.settings]

    def send_open(self, text, uri=URI, language="plaintext"):
        self.versions[uri] = 1
        item = types.TextDocumentItem(uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def send_change(self, text, uri=URI):
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def send_close(self, uri=URI):
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        )

    async def next(self):
        return await asyncio.wait_for(self.published.get(), 60)

    async def diagnostics(self, uri=URI):
        while True:
            params = await self.next()
            if (params.uri, params.version) == (uri, self.versions[uri]):
                return list(params.diagnostics)

    async def open(self, text, uri=URI, language="plaintext"):
        self.send_open(text, uri, language)
        return await self.diagnostics(uri)

    async def change(self, text):
        self.send_change(text)
        return await self.diagnostics()

    async def actions(self, column, only=None):
        at = types.Position(0, column)
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(URI),
            types.Range(at, at),
            types.CodeActionContext([], only),
        )
        return await self.client.text_document_code_action_async(params)

    async def run(self, action):
        # lsprotocol's client side takes every action with a command for a bare Command.
        call = ast.literal_eval(action.command)
        params = types.ExecuteCommandParams(call["command"], call["arguments"])
        await self.client.workspace_execute_command_async(params)

    async def hover(self, column):
        params = types.HoverParams(types.TextDocumentIdentifier(URI), types.Position(0, column))
        return await self.client.text_document_hover_async(params)

    async def complete(self, column):
        params = types.CompletionParams(
            types.TextDocumentIdentifier(URI), types.Position(0, column)
        )
        return await self.client.text_document_completion_async(params)

    def configure(self, settings):
        self.settings = settings
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))


@pytest.fixture
async def start(user_folders):
    clients = []

    async def start_editor(encoding="utf-16", settings=None, **initialize):
        client = await ClientServerConfig(COMMAND).start()
        clients.append(client)
        editor = Editor(client)
        editor.settings = settings
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=types.WorkspaceClientCapabilities(configuration=True),
        )
        await client.initialize_session(types.InitializeParams(capabilities, **initialize))
        return editor

    yield start_editor
    for client in clients:
        await client.shutdown_session()
        await client.stop()


@pytest.fixture
async def editor(start):
    return await start()
