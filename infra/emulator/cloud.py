"""moto on the loopback address, with a record of who asked it what."""

import io
import logging
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import boto3
from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug import Request, Response
from werkzeug.serving import make_server

from emulator.permissions import Need, needs
from emulator.template import REGION

USER = "user"


@dataclass(frozen=True)
class Call:
    caller: str
    needs: list[Need]
    sent_bytes: int
    received_bytes: int
    moto_s: float = 0


class Cloud:
    """Each function signs with its own name as its access key."""

    def __init__(self) -> None:
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self.calls: list[Call] = []
        self.before_reply: Callable[[Call], None] = lambda call: None
        self.moto = DomainDispatcherApplication(create_backend_app)
        # moto's conditional writes and transactions hold only for one request at a time.
        self.turn = threading.Lock()
        self.server = make_server("127.0.0.1", 0, self.serve, threaded=True)
        self.endpoint = f"http://127.0.0.1:{self.server.port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def serve(self, environ: dict[str, Any], start_response: Any) -> Any:
        request = Request(environ.copy())
        body = request.get_data()
        environ["wsgi.input"] = io.BytesIO(body)
        credential = request.args.get("X-Amz-Credential") or request.headers["Authorization"]
        signed = re.search(r"(\w+)/\d+/[\w-]+/(\w+)/", credential)
        assert signed
        caller, service = signed.groups()
        began_s = time.perf_counter()
        with self.turn:
            response = Response.from_app(self.moto, environ, buffered=True)
        if caller != USER:
            asked = needs(service, request, response.status_code)
            moto_s = time.perf_counter() - began_s
            call = Call(caller, asked, len(body), len(response.get_data()), moto_s)
            self.calls.append(call)
            self.before_reply(call)
        return response(environ, start_response)

    def variables(self, caller: str) -> dict[str, str]:
        return {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_REGION": REGION,
            "AWS_ACCESS_KEY_ID": caller,
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def client(self, service: str) -> Any:
        session = boto3.Session(USER, "test", region_name=REGION)
        return session.client(service, endpoint_url=self.endpoint)

    def close(self) -> None:
        self.server.shutdown()
