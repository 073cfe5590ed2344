"""The page's WebSocket, spoken by hand."""

import json
import socket

from wsproto import ConnectionType, WSConnection, events


class LiveSocket:
    def __init__(self, daemon, *, host=None, origin=None):
        self._socket = socket.create_connection(("127.0.0.1", daemon.port), timeout=10)
        self._connection = WSConnection(ConnectionType.CLIENT)
        self._events = self._read_events()
        headers = [(b"origin", origin.encode())] if origin else []
        host = host or f"127.0.0.1:{daemon.port}"
        self._send(events.Request(host=host, target="/api/live", extra_headers=headers))
        self.handshake = next(self._events)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._socket.close()

    def send(self, text):
        self._send(events.TextMessage(text))

    def hello(self, token, **resume):
        self.send(json.dumps({"token": token, **resume}))

    def receive(self):
        """The next update, or the code with which the daemon closed."""
        text = ""
        for event in self._events:
            if isinstance(event, events.CloseConnection):
                return event.code
            text += event.data
            if event.message_finished:
                return json.loads(text)
        return None

    def until_synced(self):
        updates = []
        while not (updates and updates[-1]["synced"]):
            updates.append(self.receive())
            self.send("ack")
        return updates

    def _send(self, event):
        self._socket.sendall(self._connection.send(event))

    def _read_events(self):
        while data := self._socket.recv(65536):
            self._connection.receive_data(data)
            yield from self._connection.events()
