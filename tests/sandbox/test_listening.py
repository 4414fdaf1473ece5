import asyncio

import aiohttp

from clusterwright_sandbox.core.listening import listen


def test_a_call_outlives_its_caller_but_not_the_server():
    async def scenario():
        arrived = asyncio.Queue()

        async def never_answer(http):
            arrived.put_nowait((http, asyncio.current_task()))
            await asyncio.Event().wait()

        async with listen(never_answer) as url:
            async with aiohttp.ClientSession() as session:
                caller = asyncio.ensure_future(session.get(url))
                http, handler = await arrived.get()
                caller.cancel()
            while http.transport:
                await asyncio.sleep(0.01)
            assert not handler.done()
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(scenario())
