"""A stack in moto. It does what Lambda's event sources would."""

import base64
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emulator.cloud import USER, Call, Cloud
from emulator.resources import create
from emulator.sandbox import ARCHITECTURE, Sandbox
from emulator.template import ROOT, Template

PATIENCE_S = 300


def sample_event(name: str) -> Any:
    return json.loads((ROOT / "events" / name).read_text())


@dataclass(frozen=True)
class Invocation:
    """Its times are the processor's. Each commit has its stage, and the time until it."""

    function: str
    body: dict[str, Any]
    cold: bool
    seconds: float
    succeeded: bool
    calls: list[Call]
    commits: list[tuple[str, float]]


class Stack:
    """Invocations run one at a time, so that each can be timed, and its calls counted."""

    def __init__(self, cloud: Cloud, name: str, folder: Path, **parameters: Any) -> None:
        self.cloud = cloud
        self.folder = folder
        self.template = Template(name, cloud.endpoint, {"Architecture": ARCHITECTURE, **parameters})
        self.sqs = cloud.client("sqs")
        self.s3 = cloud.client("s3")
        self.sandboxes: dict[str, Sandbox] = {}
        self.invocations: list[Invocation] = []
        create(self.template, cloud.client)
        self.triggers = [
            (function, event["Properties"]["Queue"])
            for function in self.template.of_type("AWS::Serverless::Function")
            for event in self.template.function(function).get("Events", {}).values()
            if event["Type"] == "SQS"
        ]

    def sandbox(self, function: str) -> Sandbox:
        if function not in self.sandboxes:
            folder = Path(tempfile.mkdtemp(prefix=function, dir=self.folder))
            account = self.cloud.variables(function)
            self.sandboxes[function] = Sandbox(self.template, function, account, folder)
        return self.sandboxes[function]

    def kill(self, function: str) -> None:
        """Its next invocation is a cold start."""
        self.sandboxes.pop(function).kill()

    def deliver_one(self) -> bool:
        """Gives one waiting message to its function, if there is any."""
        for function, arn in self.triggers:
            url = self.sqs.get_queue_url(QueueName=arn.rpartition(":")[2])["QueueUrl"]
            received = self.sqs.receive_message(QueueUrl=url, MessageSystemAttributeNames=["All"])
            for message in received.get("Messages", []):
                if self.invoke(function, arn, message):
                    self.sqs.delete_message(QueueUrl=url, ReceiptHandle=message["ReceiptHandle"])
                return True
        return False

    def invoke(self, function: str, arn: str, message: dict[str, Any]) -> bool:
        record = {
            "messageId": message["MessageId"],
            "receiptHandle": message["ReceiptHandle"],
            "body": message["Body"],
            "attributes": message["Attributes"],
            "eventSource": "aws:sqs",
            "eventSourceARN": arn,
        }
        sandbox = self.sandbox(function)
        cold, earlier, began_s = not sandbox.runtimes(), len(self.cloud.calls), time.time()
        used_s = sandbox.processor_s()
        reply = sandbox.invoke({"Records": [record]})
        killed = function not in self.sandboxes
        succeeded = reply == {"batchItemFailures": []}
        assert succeeded or killed, sandbox.log.read_text()
        seconds = 0.0 if killed else sandbox.processor_s() - used_s
        pace = seconds / (time.time() - began_s)
        commits = [
            (line["stage"], (line["time_ms"] / 1000 - began_s) * pace)
            for line in sandbox.lines("committed")
            if line["time_ms"] > began_s * 1000
        ]
        body, calls = json.loads(message["Body"]), self.cloud.calls[earlier:]
        self.invocations.append(
            Invocation(function, body, cold, seconds, succeeded, calls, commits)
        )
        return succeeded

    def api(self, method: str, target: str, body: bytes = b"") -> tuple[int, bytes]:
        """As a function URL would call it, once IAM has let the request in."""
        path, _, query = target.partition("?")
        event = sample_event("api.json")
        event["requestContext"]["http"] |= {"method": method, "path": path}
        event |= {"rawPath": path, "rawQueryString": query}
        event |= {"body": base64.b64encode(body).decode(), "isBase64Encoded": True}
        sandbox = self.sandbox("ApiFunction")
        reply = sandbox.invoke(event)
        assert reply, sandbox.log.read_text()
        return reply["statusCode"], base64.b64decode(reply["body"])

    def work_until(self, done: Callable[[], bool]) -> None:
        """And until no message waits. `done` is asked first: a command may queue one as it ends."""
        give_up_s = time.monotonic() + PATIENCE_S
        while True:
            was_done = done()
            if not self.deliver_one() and was_done:
                return
            assert time.monotonic() < give_up_s, "the stack did not settle"
            time.sleep(0.05)

    def reprise(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """Runs a command on this stack, and the functions for as long as it takes."""
        command = [ROOT / "reprise", *arguments, "--stack", self.template.stack]
        variables = os.environ | self.cloud.variables(USER)
        out, err = self.folder / "out", self.folder / "err"
        with out.open("w") as stdout, err.open("w") as stderr:
            process = subprocess.Popen(command, env=variables, stdout=stdout, stderr=stderr)
        try:
            self.work_until(lambda: process.poll() is not None)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            command, process.wait(), out.read_text(), err.read_text()
        )

    def upload(self, key: str, body: bytes, **metadata: str) -> None:
        """moto sends its event through EventBridge, by the template's rule."""
        bucket = self.template.physical("MediaBucket")
        self.s3.put_object(Bucket=bucket, Key=key, Body=body, Metadata=metadata)

    def published(self, key: str) -> bytes | None:
        bucket = self.template.physical("StateBucket")
        try:
            return self.s3.get_object(Bucket=bucket, Key=f"published/{key}")["Body"].read()
        except self.s3.exceptions.NoSuchKey:
            return None

    def close(self) -> None:
        for function in list(self.sandboxes):
            self.kill(function)
