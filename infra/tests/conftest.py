from collections.abc import Iterator

import pytest

from emulator.cloud import Cloud


@pytest.fixture(scope="session")
def cloud() -> Iterator[Cloud]:
    started = Cloud()
    yield started
    started.close()
