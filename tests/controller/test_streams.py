import asyncio
from types import SimpleNamespace

import pytest
from yarl import URL

from clusterwright.controller import streams
from clusterwright.controller.store import Store
from clusterwright.engine.errors import Interrupted
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import ObjectRef


@pytest.fixture
def stream():
    return streams.Stream(PROVIDER_CONFIG, "", required=True, store=Store(None, None, None), on_gone=None)


@pytest.fixture
def answer(stream, monkeypatch):
    """Answers one of kopf's requests, and says whether kopf was told to list again."""

    def answer(status, at, url="/?watch=true"):
        async def send(_):
            return SimpleNamespace(status=status, ok=status < 400, reason="", content=None, close=list)

        monkeypatch.setattr(streams, "time", SimpleNamespace(monotonic=lambda: at))
        return asyncio.run(stream.follow(SimpleNamespace(url=URL(url)), send)).content is not None

    return answer


def test_a_watch_that_is_put_off_is_reported_only_if_that_lasts(stream, answer, caplog):
    def error_after(status, at):
        answer(status, at)
        return stream.error

    assert error_after(429, at=1) == streams.STARTING
    assert error_after(200, at=2) == ""
    assert error_after(429, at=100) == ""
    assert caplog.messages == []
    assert "429" in error_after(429, at=100 + streams.PATIENCE)
    assert len(caplog.messages) == 1


@pytest.mark.parametrize(("lasted", "listed"), [(3, True), (streams.WATCH_SECONDS, False), (300, True)])
def test_only_a_watch_that_ran_its_time_is_resumed(answer, lasted, listed):
    assert not answer(200, at=1)
    assert answer(200, at=1 + lasted) == listed


def test_a_broken_watch_is_unready_and_holds_writes_until_it_has_listed_again(stream, answer):
    key = ObjectRef(PROVIDER_CONFIG, "default")
    answer(503, at=1)
    assert answer(200, at=2)
    assert stream.error
    with pytest.raises(Interrupted):
        stream.store.check_watched(key)
    answer(200, at=3, url="/")
    assert not answer(200, at=4)
    assert not stream.error
    stream.store.check_watched(key)
