-- Whom each room remembers, so that a player's rooms are found without reading the rest.
-- The server fills it in for rooms that are stored already.
CREATE TABLE room_people (
    code TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    -- The hash of their secret.
    player TEXT NOT NULL,
    PRIMARY KEY (code, player)
);
CREATE INDEX room_people_by_player ON room_people (player);
