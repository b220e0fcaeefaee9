"""One execution environment: a built function and its layers, under aws-lambda-rie."""

import functools
import http.client
import json
import os
import platform
import re
import shutil
import signal
import socket
import subprocess
import time
import zipfile
from pathlib import Path
from typing import Any

import samcli

from emulator.template import BUILD, ROOT, Template

ARCHITECTURE = {"x86_64": "x86_64", "aarch64": "arm64"}[platform.machine()]
EMULATOR = Path(samcli.__file__).parent / "local" / "rapid" / f"aws-lambda-rie-{ARCHITECTURE}"
CLIENT = "com.amazonaws.services.lambda.runtime.api.client.AWSLambda"


@functools.cache
def client_jars() -> str:
    project = ROOT / "infra" / "emulator"
    copy = ["mvn", "-B", "-q", "-f", project / "pom.xml", "dependency:copy-dependencies"]
    subprocess.run(copy, check=True, stdout=subprocess.DEVNULL)
    return ":".join(map(str, (project / "target" / "dependency").glob("*.jar")))


def own_client_library(folder: Path) -> str:
    """The client would unpack this to one path for all sandboxes, and two at once would crash."""
    (jar,) = [jar for jar in client_jars().split(":") if "runtime-interface-client" in jar]
    processor = platform.machine().replace("aarch64", "aarch_64")
    with zipfile.ZipFile(jar) as contents:
        library = contents.extract(f"jni/libaws-lambda-jni.linux-{processor}.so", folder)
    return f"-D{CLIENT.rpartition('.')[0]}.runtimeapi.NativeClient.JNI={library}"


def code_folders(template: Template, function: str) -> list[Path]:
    """The function's own, then those of its layers."""
    spec = template.function(function)
    layers = [template.properties(layer)["ContentUri"] for layer in spec.get("Layers", [])]
    return [BUILD / folder for folder in (spec["CodeUri"], *layers)]


def two_free_ports() -> tuple[int, int]:
    anywhere = ("127.0.0.1", 0)
    with socket.create_server(anywhere) as one, socket.create_server(anywhere) as other:
        return one.getsockname()[1], other.getsockname()[1]


class Sandbox:
    """As in Lambda, the JVM starts with the first event. /opt and /tmp are below `folder`."""

    def __init__(
        self, template: Template, function: str, account: dict[str, str], folder: Path
    ) -> None:
        spec = template.function(function)
        code, *layers = code_folders(template, function)
        (folder / "tmp").mkdir(parents=True)
        for layer in layers:
            shutil.copytree(layer, folder / "opt", dirs_exist_ok=True)
        variables = {
            name: re.sub(r"(^|=)/(opt|tmp)\b", rf"\1{folder}/\2", value)
            for name, value in spec["Environment"].items()
        }
        variables |= account | {
            "AWS_LAMBDA_FUNCTION_TIMEOUT": str(spec["Timeout"]),
            "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": str(spec["MemorySize"]),
            "LAMBDA_TASK_ROOT": str(code),
            "LD_LIBRARY_PATH": f"{folder}/opt/lib",
            "LANG": "C.UTF-8",
        }
        # Lambda's defaults, which a function's own options override.
        options = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 "
        variables["JAVA_TOOL_OPTIONS"] = options + variables.get("JAVA_TOOL_OPTIONS", "")
        assert spec["Runtime"] == "java25"
        self.port, runtime_port = two_free_ports()
        self.log = folder / "log"
        command = [
            *(EMULATOR, "--log-level", "error"),
            *("--runtime-interface-emulator-address", f"127.0.0.1:{self.port}"),
            *("--runtime-api-address", f"127.0.0.1:{runtime_port}"),
            Path(os.environ["JAVA_25_HOME"], "bin", "java"),
            f"-Xmx{spec['MemorySize'] * 85 // 100}m",
            *(f"-Djava.io.tmpdir={folder}/tmp", f"-Duser.home={folder}/no-home"),
            own_client_library(folder),
            *("-cp", client_jars(), CLIENT, spec["Handler"]),
        ]
        # Installers may drop the file's executable bit.
        EMULATOR.chmod(0o755)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=code, env=variables, stdout=log, stderr=log
            )
        while not self.is_listening():
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)

    def is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def invoke(self, event: Any) -> Any:
        """The handler's reply, or None if it threw, died or ran out of time."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        try:
            path = "/2015-03-31/functions/function/invocations"
            connection.request("POST", path, json.dumps(event))
            reply = json.loads(connection.getresponse().read())
        except (OSError, ValueError, http.client.HTTPException):
            return None
        finally:
            connection.close()
        return None if "errorType" in reply else reply

    def lines(self, event: str) -> list[dict[str, Any]]:
        found = re.findall(r'^\{"event".*}$', self.log.read_text(), re.MULTILINE)
        return [line for line in map(json.loads, found) if line["event"] == event]

    def runtimes(self) -> list[int]:
        """The process id of the JVM, if it has started."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(child) for thread in threads for child in thread.read_text().split()]

    def processor_s(self) -> float:
        """Unlike the time on the clock, it leaves out moto and the machine's other work."""
        stats = [Path(f"/proc/{runtime}/stat").read_text().split() for runtime in self.runtimes()]
        return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.runtimes()[0]}/status").read_text()
        return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6

    def kill(self) -> None:
        for runtime in self.runtimes():
            os.kill(runtime, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
