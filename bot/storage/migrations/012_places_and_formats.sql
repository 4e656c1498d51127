-- A table's venue and night become its place, its scope and its format.
-- The JSON holds no free text, so its fields can be renamed as plain strings.
UPDATE tables SET facts = json_set(
    json_remove(replace(facts, '"notes":', '"seat_events":'), '$.venue', '$.night', '$.last_deal_at'),
    '$.place', json_object(
        'kind', CASE
            WHEN dm_player IS NOT NULL THEN 'dms'
            WHEN channel_id IS NOT NULL THEN 'channel'
            WHEN json_extract(facts, '$.venue.awaits_thread') THEN 'thread to come'
            ELSE 'lost channel'
        END,
        'channel_id', channel_id,
        'parent_id', json_extract(facts, '$.venue.parent_id')
    ),
    '$.scope', json_object('guild_id', nullif(guild_id, 0)),
    '$.format', json(CASE
        WHEN dm_player IS NOT NULL
        THEN '{"name":"solo","clocked":false,"offers_rematch":false}'
        WHEN json_extract(facts, '$.night') IS NOT NULL THEN json_set(
            '{"name":"night","may_pause":false,"has_no_shows":true,"offers_rematch":false}',
            '$.event_id', json_extract(facts, '$.night'),
            '$.last_deal_at', json_extract(facts, '$.last_deal_at')
        )
        ELSE '{}'
    END)
) WHERE typeof(facts) = 'text' AND json_valid(facts);

-- A round is a deal of the cards, so a night is made of games.
UPDATE nights
SET facts = replace(replace(facts, '"rounds":', '"games":'), '"round_count":', '"game_count":');

-- The date by which rows expire is now checked as that of the backups is.
UPDATE notes SET key = 'date check', value = json_object(
    'clock', json_extract(value, '$[0]'),
    'trusted', json_extract(value, '$[0]'),
    'elapsed', json_extract(value, '$[0]') - json_extract(value, '$[1]')
) WHERE key = 'retention clock';
