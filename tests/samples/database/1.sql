-- A version 1 database, in place of whatever is there. Its players' secrets are a…a and b…b.
DROP TABLE room_people;
DROP TABLE rooms;
DROP TABLE servers;
DROP TABLE profiles;
DELETE FROM _sqlx_migrations;
INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (1, 'rooms', TRUE, X'e50878d3f8108ea2e05d399dc90f220b640db23bb69e9a08b670428c83a292a3f5c5113e83445bc372d679b516c85e50', 0);
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    seq BIGINT NOT NULL,
    format BIGINT NOT NULL,
    state TEXT NOT NULL
);
INSERT INTO rooms VALUES ('K7MP', 4, 1, '{"seq":4,"stage":{"playing":{"deadline":1798234000000}},"players":[{"id":"bc1443a0d17aab2db1ea0302ef280717ac9a2f23355c5b649ea87d605430458d","seat":0,"away_since":null,"wish":"undecided"},{"id":"5096f043e0a447557cd2ca843d65911aa67dfdd6883ab03bdb666c44a2753365","seat":1,"away_since":null,"wish":"undecided"}],"series":{"game":{"physics":1,"setup":{"rules":"classic","players":2,"stones":3},"opener":0,"turns":[{"flick":{"stone":1,"angle":1.5707963267948966,"power":0.6}}]},"number":0,"earlier_wins":{"black":0,"white":0}},"deserted_since":null}');
