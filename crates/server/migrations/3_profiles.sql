-- One row for each player who has asked for a quick match.
CREATE TABLE profiles (
    -- The hash of their secret, as in a room.
    id TEXT PRIMARY KEY,
    -- JSON.
    rating TEXT NOT NULL,
    -- When they last queued.
    used BIGINT NOT NULL,
    -- While they are in the queue: on which server, and from when.
    server BIGINT,
    since BIGINT,
    -- The code of the rated match that they have not finished.
    room TEXT
);
CREATE INDEX profiles_by_use ON profiles (used);
CREATE INDEX profiles_in_queue ON profiles (server) WHERE server IS NOT NULL;
