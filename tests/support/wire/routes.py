"""What each REST route does, once the request has been let in."""

import time

from tests.support.wire.payloads import BOT, Refusal, application_json, snowflake

ROUTES = {}
"""(method, path) to a function of the stand-in, the body and the path's parameters."""


def route(method, path):
    return lambda function: ROUTES.setdefault((method, path), function)


@route("GET", "/users/@me")
def log_in(discord, body):
    return BOT.json()


@route("GET", "/oauth2/applications/@me")
@route("GET", "/applications/@me")
def application(discord, body):
    return application_json() | discord.application


@route("PATCH", "/applications/@me")
def edit_application(discord, body):
    if not body.keys() <= {
        "install_params",
        "integration_types_config",
        "interactions_endpoint_url",
    }:
        raise Refusal(400, 50035, "Invalid Form Body")
    discord.application |= body
    return application(discord, {})


@route("GET", "/gateway/bot")
def gateway(discord, body):
    starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {
        "url": discord.gateway.url,
        "shards": discord.gateway.shards,
        "session_start_limit": starts,
    }


@route("GET", "/applications/{application}/commands")
def commands(discord, body, application):
    return discord.commands


@route("PUT", "/applications/{application}/commands")
def sync_commands(discord, body, application):
    discord.commands = [
        {"description": ""} | command | {"id": str(snowflake()), "application_id": application}
        for command in body
    ]
    return discord.commands


@route("POST", "/users/@me/channels")
def open_dm(discord, body):
    if (user_id := int(body["recipient_id"])) not in discord.dms:
        raise Refusal(404, 10013, "Unknown User")
    discord.dms[user_id].opened_at = time.monotonic()
    return discord.dms[user_id].json()


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(discord, body, guild, user):
    """Everyone is in every server."""
    return discord.dms[int(user)].recipient.member_json()


@route("GET", "/channels/{channel}")
def get_channel(discord, body, channel):
    return _channel(discord, channel).json()


@route("POST", "/channels/{channel}/messages")
def send(discord, body, channel):
    return discord.messages.create(_channel(discord, channel), body).json()


@route("GET", "/channels/{channel}/messages/{message}")
def get_message(discord, body, channel, message):
    if _channel(discord, channel).guild_id:  # The bot is not given Read Message History.
        raise Refusal(403, 50001, "Missing Access")
    return _public_message(discord, channel, message).json()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit(discord, body, channel, message):
    return discord.messages.edit(_public_message(discord, channel, message), body).json()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete(discord, body, channel, message):
    discord.messages.delete(_public_message(discord, channel, message))


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(discord, body, interaction, token):
    return discord.interactions.callback(token, body)


@route("POST", "/webhooks/{application}/{token}")
def follow_up(discord, body, application, token):
    return discord.interactions.follow_up(token, body).json()


@route("GET", "/webhooks/{application}/{token}/messages/{message}")
def get_reply(discord, body, application, token, message):
    return discord.interactions.find(token, message).json()


@route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
def edit_reply(discord, body, application, token, message):
    return discord.interactions.edit(token, message, body).json()


@route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
def delete_reply(discord, body, application, token, message):
    discord.messages.delete(discord.interactions.find(token, message))


def _channel(discord, channel_id):
    if int(channel_id) not in discord.channels:
        raise Refusal(404, 10003, "Unknown Channel")
    return discord.channels[int(channel_id)]


def _public_message(discord, channel_id, message_id):
    message = discord.messages.find(_channel(discord, channel_id), int(message_id))
    if message.only_for:  # Only an interaction's token reaches an ephemeral message.
        raise Refusal(404, 10008, "Unknown Message")
    return message
