-- When some server must look at the room, in case none has it open.
ALTER TABLE rooms ADD COLUMN due BIGINT NOT NULL DEFAULT 0;
CREATE INDEX rooms_by_due ON rooms (due);

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    lease_ends BIGINT NOT NULL
);
