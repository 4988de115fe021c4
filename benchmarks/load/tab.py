"""A browser tab without the browser: it speaks Streamlit's protocol, and draws nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

_APOLOGY = "Something went wrong on our side"


class PageError(Exception):
    """The page failed, or did not do what it was asked."""


class Tab:
    def __init__(self, address: str, socket: ClientConnection) -> None:
        self.address, self.session, self.path, self.query = address, "", "", ""
        self.elements: dict[tuple[int, ...], tuple[str, Any]] = {}  # kind and content, by place
        self.values: dict[str, WidgetState] = {}  # of the widgets that were changed
        self._socket, self._page = socket, ""
        self._poll: Any = None
        self._known: dict[str, ForwardMsg] = {}  # large messages, which need not be sent again

    def find(self, kind: str) -> list[Any]:
        return [content for its_kind, content in self.elements.values() if its_kind == kind]

    async def open(self, path: str) -> None:
        self.path, self._page, self.query, self.values = path, "", "", {}
        await self.run()

    async def change(self, widget: WidgetState) -> None:
        self.values[widget.id] = widget
        await self.run()

    async def poll(self) -> None:
        """Wait for a progress bar's next turn, and run it."""
        await asyncio.sleep(self._poll.interval)
        await self.run(fragment_id=self._poll.fragment_id, is_auto_rerun=True)

    async def upload(self, data: bytes, name: str) -> None:
        """Give a file to the page's first uploader."""
        ask = BackMsg(file_urls_request=FileURLsRequest(file_names=[name], session_id=self.session))
        await self._socket.send(ask.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, data, name)
        widget = WidgetState(id=self.find("file_uploader")[0].id)
        widget.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(data), file_id=urls.file_id, file_urls=urls
        )
        await self.change(widget)

    def _put(self, url: str, data: bytes, name: str) -> None:
        with requests.Session() as web:
            web.trust_env = False  # no proxy
            token = web.get(f"{self.address}/_stcore/health", timeout=60).cookies["_streamlit_xsrf"]
            files, headers = {"file": (name, data)}, {"X-Xsrftoken": str(token)}
            web.put(self.address + url, files=files, headers=headers, timeout=60).raise_for_status()

    async def run(self, **options: Any) -> None:
        """Ask for a run, and read until its last message."""
        state = ClientState(
            page_name=self.path,
            page_script_hash=self._page,
            query_string=self.query,
            widget_states=WidgetStates(widgets=self.values.values()),
            cached_message_hashes=self._known,
            **options,
        )
        await self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        used: dict[str, ForwardMsg] = {}
        while True:
            message = await self._receive()
            place = tuple(message.metadata.delta_path)
            if message.ref_hash:
                message = self._known[message.ref_hash]
            if message.metadata.cacheable:
                used[message.hash] = message
            self._read(message, place)
            if message.HasField("script_finished"):
                if message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                    self._known = used
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
        shown = {getattr(content, "id", None) for _, content in self.elements.values()}
        self.values = {k: v for k, v in self.values.items() if k in shown and not v.trigger_value}
        if self.find("exception") or any(_APOLOGY in alert.body for alert in self.find("alert")):
            raise PageError(f"/{self.path}?{self.query} failed")

    async def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(await self._socket.recv(decode=False))

    def _read(self, message: ForwardMsg, place: tuple[int, ...]) -> None:
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self.session, self.elements = message.new_session.initialize.session_id, {}
            case "navigation":
                self._page = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "auto_rerun":
                self._poll = message.auto_rerun
            case "page_not_found":
                raise PageError(f"/{self.path} does not exist")
            case "delta":
                delta = message.delta
                part = delta.add_block if delta.HasField("add_block") else delta.new_element
                if kind := part.WhichOneof("type"):
                    self.elements[place] = kind, getattr(part, kind)


@asynccontextmanager
async def new_tab(address: str) -> AsyncIterator[Tab]:
    async with connect(
        f"{address.replace('http', 'ws', 1)}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        max_size=None,
        proxy=None,
        ping_interval=None,
        close_timeout=1,
    ) as socket:
        yield Tab(address, socket)
