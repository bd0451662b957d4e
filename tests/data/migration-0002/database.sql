BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE games (
	id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	game TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	layout TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	help_used TEXT NOT NULL, 
	request_id TEXT, 
	number TEXT, 
	meta TEXT, 
	cache TEXT, 
	outcome TEXT, 
	cursor INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	move_count INTEGER NOT NULL, 
	undos INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	visited_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	elapsed_ms BIGINT NOT NULL, joined TEXT DEFAULT '' NOT NULL, fork_of TEXT, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('0732f90afe9efcef1447','local','deal','harp','{"groups": "king", "redeals": 3}','TD/KS AC/8C 2C 7C/5C KC 6C QD/4D 9S JC 7S 2H/4C 4C 5D 7D TC AD/9D 8H 9H KS 8H 2D 6H/KD 5D 3C KC 2H JH 2S QC/9S 6C 7S AH AH 5C QS TS 9C/2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS','d 2-f 6-f','',NULL,'617',NULL,'82b39113 [[[["","TD"],["","KS"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D","TC"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","2C",["AC",null,"AD",null,null,null,null,null],3],0,[[["","TD"],["KS","AC"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D TC","AD"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","",[null,null,null,null,null,null,null,null],3]]',NULL,3,3,3,0,'2026-12-25 06:07:19.368114','2026-12-25 06:07:19.374498',NULL,2000,'2',NULL);
CREATE TABLE players (
	id TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('local','2026-12-25 06:07:19.366474');
CREATE TABLE requests (
	game_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	action TEXT NOT NULL, 
	CONSTRAINT pk_requests PRIMARY KEY (game_id, id), 
	CONSTRAINT fk_requests_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE settings (
	player_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (player_id, name), 
	CONSTRAINT fk_settings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "settings" VALUES('local','language','"ru"');
INSERT INTO "settings" VALUES('local','left_handed','true');
CREATE INDEX ix_games_player_id_game_visited_at ON games (player_id, game, visited_at);
CREATE INDEX ix_games_player_id_number ON games (player_id, number);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON games (player_id, request_id);
COMMIT;
