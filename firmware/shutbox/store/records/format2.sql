-- The match in play ('match', 'left') and the box's notes ('note:NAME'), as JSON.
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE results (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    body TEXT NOT NULL,          -- JSON: the match, its time, costs and origin
    checksum INTEGER NOT NULL,   -- CRC-32 of the body, for damage that SQLite can't see
    periods TEXT NOT NULL,       -- the keys of the totals that it counts in, with spaces between
    revision INTEGER NOT NULL,
    waiting INTEGER NOT NULL     -- 1 until a league confirms this revision
);
CREATE INDEX outbox ON results (number) WHERE waiting;

-- Results that were removed, cleared or taken back, with the revision that they had reached.
CREATE TABLE retired (id TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;

-- 'matches', 'shut_boxes', 'face1' to 'face6'; 'changes', which tells when to back up;
-- and 'backlog', the id of the last backlog that was written in.
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;

-- The roster: everyone in a result, and those who were added by name.
CREATE TABLE players (
    key TEXT PRIMARY KEY,        -- rules.name_key
    name TEXT NOT NULL,          -- the latest spelling
    matches INTEGER NOT NULL,
    latest INTEGER NOT NULL,     -- the number of their latest result
    added INTEGER NOT NULL       -- 1 if they stay on the roster without a match
) WITHOUT ROWID;
CREATE INDEX regulars ON players (matches DESC, latest DESC, key);
CREATE INDEX players_by_latest ON players (latest DESC, key);

-- The next four derive from the results.

-- What each player did in each result: see Share in shares.py.
CREATE TABLE shares (
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    side INTEGER NOT NULL,
    standing REAL,
    rule_set TEXT,
    finished REAL,
    by_wins INTEGER NOT NULL,
    direction INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    shut_boxes INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rated_turns INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (number, player)
) WITHOUT ROWID;
CREATE INDEX shares_by_player ON shares (player, number);
CREATE INDEX shares_by_time ON shares (rule_set, finished);

-- The shares summed for each period, so that a board reads ten rows however many there are.
CREATE TABLE totals (
    rule_set TEXT NOT NULL,
    period TEXT NOT NULL,
    player TEXT NOT NULL,
    by_wins INTEGER NOT NULL,
    direction INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    shut_boxes INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rated_turns INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (rule_set, period, player)
) WITHOUT ROWID;
CREATE INDEX ranking ON totals (
    rule_set, period, player = '', CASE WHEN by_wins THEN -wins ELSE -shut_boxes END,
    1.0 * direction * points / turns, player
) WHERE turns > 0;

CREATE TABLE rule_sets (
    key TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    matches INTEGER NOT NULL
) WITHOUT ROWID;

-- The sum of the checksums in each block of results, so that a reader can tell what has changed.
CREATE TABLE digests (block INTEGER PRIMARY KEY, digest INTEGER NOT NULL);

-- The rest is for league.py.

-- Secrets that show a league whose records these are, under any table name. The first is our own.
CREATE TABLE league_keys (place INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
INSERT INTO league_keys (key) VALUES (lower(hex(randomblob(12))));
CREATE INDEX results_by_checksum ON results (id, checksum, revision);

-- In a league's store: what each table is known to hold.
CREATE TABLE league_holdings (
    source TEXT NOT NULL,          -- the table's key and name
    id TEXT NOT NULL,              -- the match id at the table
    fingerprint INTEGER NOT NULL,  -- its checksum there; negative once it was removed
    stored_as TEXT NOT NULL,       -- the match id here
    copy INTEGER NOT NULL,         -- 1 if the table showed no right to change it
    PRIMARY KEY (source, id)
) WITHOUT ROWID;
CREATE INDEX league_holdings_by_result ON league_holdings (stored_as);

-- In a league's store: what its operator has put right. See league_corrections.py.
CREATE TABLE league_corrections (
    key TEXT PRIMARY KEY,          -- a digest of a name, or of a result's id and play
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    becomes TEXT NOT NULL          -- the name to show; empty for a removal
);
