from a2a.client import ClientConfig, ClientFactory, create_text_message_object

from batch import call_all


async def send(url, http):
    client = await ClientFactory.connect(url, ClientConfig(httpx_client=http))
    async for reply in client.send_message(create_text_message_object(content="ping")):
        yield reply


call_all(send)
