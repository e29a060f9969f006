-- Swaps a batch of rooms on PostgreSQL, and gives each one's code and outcome.
-- $1: the changes. $2: when a new room is due.
-- $3: the server's time. If that is out by more than $4, nothing is written and no rows are given.
WITH changes AS (
    SELECT * FROM json_to_recordset($1::json)
    AS (code text, old_seq bigint, new_seq bigint, state text, format bigint, profiles json,
        people_added json, people_dropped json)
    WHERE (SELECT abs(extract(epoch FROM clock_timestamp()) * 1000 - $3) <= $4)
), players AS (
    -- A new rated match takes two profiles that are waiting, and a finished one gives its own back.
    SELECT code, old_seq IS NULL AS is_new, player.*, EXISTS (
        SELECT FROM profiles WHERE id = player.id
        AND CASE WHEN old_seq IS NULL THEN room IS NULL AND since = player.since ELSE room = code END
        FOR UPDATE SKIP LOCKED
    ) AS is_held
    FROM changes, json_to_recordset(changes.profiles) AS player (id text, since bigint, rating text)
), blocked AS (
    -- A profile that has been deleted does not hold up the end of its match.
    SELECT code FROM players
    WHERE NOT is_held AND (is_new OR (SELECT room FROM profiles WHERE id = players.id) = code)
), held AS (
    SELECT changes.* FROM changes,
    LATERAL (SELECT FROM rooms WHERE code = changes.code AND seq = old_seq FOR UPDATE SKIP LOCKED) AS room
    WHERE code NOT IN (TABLE blocked)
), updated AS (
    UPDATE rooms SET seq = new_seq, format = held.format, state = held.state FROM held
    WHERE rooms.code = held.code AND rooms.code = ANY(ARRAY(SELECT code FROM held WHERE new_seq IS NOT NULL))
    RETURNING rooms.code
), deleted AS (
    DELETE FROM rooms WHERE code = ANY(ARRAY(SELECT code FROM held WHERE new_seq IS NULL))
    RETURNING code
), inserted AS (
    -- A conflict alone would wait for whoever is changing that row.
    INSERT INTO rooms (code, seq, format, state, due)
    SELECT code, new_seq, format, state, $2 FROM changes
    WHERE old_seq IS NULL AND code NOT IN (TABLE blocked)
    AND (SELECT seq FROM rooms WHERE code = changes.code) IS NULL
    ON CONFLICT DO NOTHING
    RETURNING code
), rated AS (
    UPDATE profiles SET room = CASE WHEN is_new THEN code END, since = NULL, rating = players.rating
    FROM players
    WHERE profiles.id = players.id AND profiles.id = ANY(ARRAY(SELECT id FROM players))
    AND is_held AND code IN (TABLE updated UNION ALL TABLE inserted)
), listed AS (
    INSERT INTO room_people (code, player)
    SELECT code, value FROM changes, json_array_elements_text(people_added)
    WHERE code IN (TABLE updated UNION ALL TABLE inserted)
    ON CONFLICT DO NOTHING
), dropped AS (
    SELECT code, value FROM changes, json_array_elements_text(people_dropped)
    WHERE code IN (TABLE updated)
), unlisted AS (
    DELETE FROM room_people
    WHERE code = ANY(ARRAY(SELECT code FROM dropped)) AND (code, player) IN (TABLE dropped)
)
SELECT code, coalesce(
    CASE WHEN code IN (TABLE updated UNION ALL TABLE deleted UNION ALL TABLE inserted) THEN 'swapped' END,
    -- A batch that is sent again finds its own changes there.
    (SELECT CASE WHEN state = changes.state THEN 'swapped' WHEN seq = old_seq THEN 'locked' END
     FROM rooms WHERE code = changes.code),
    'outdated'
) FROM changes
