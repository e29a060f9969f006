CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    seq BIGINT NOT NULL,
    format BIGINT NOT NULL,
    state TEXT NOT NULL
);
