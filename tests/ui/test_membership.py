"""Finding out who is banned, gone or timed out."""

from bot.ui.membership import A_MOMENT, barred


def look_ups(world):
    return [r for r in world.gate.requests if r.method == "GET" and "/members/" in r.path]


async def barred_among(world, *people):
    ids = [person.id for person in people]
    return await world.as_bot(barred(world.bot.services, world.server.id, ids))


async def test_the_banned_and_the_timed_out_are_barred(world, ann, bob, cat):
    world.ban(ann)
    world.time_out(bob)
    assert await barred_among(world, ann, bob, cat) == {ann.id, bob.id}
    world.time_out(bob, 0)
    await world.advance(A_MOMENT + 1)
    assert await barred_among(world, ann, bob, cat) == {ann.id}


async def test_someone_just_seen_in_the_server_costs_no_request(world, ann, bob):
    await ann.slash("stats")
    await bob.slash("stats", where=bob.dm)
    for _ in range(2):
        assert await barred_among(world, ann, bob) == set()
    assert [request.path.rpartition("/")[2] for request in look_ups(world)] == [str(bob.id)]


async def test_in_doubt_nobody_is_barred(world, ann):
    world.ban(ann)
    world.fail("GET", "*/members/*", status=503, times=None)
    assert await barred_among(world, ann) == set()
