BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
	elapsed_ms BIGINT NOT NULL,
	CONSTRAINT pk_games PRIMARY KEY (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('ac614ce7aecc31e83967','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','8H 5C JS/KC TS 8D/9C AD 3D/9H 5H QS/8S 6S 9D/KD 7H 4C/JC 8C 2H/3H 5D 2C JH 4H 2D 7D TH QC 7C 4D 6C TD KH 5S 3S QD 6D AC TC 2S AS 4S AH 6H KS 7S 3C QH 9S JD','1-4 2-5 2-4 6-1 3-1 4-2x3 5-2x2 7-1 3-1 7-3 d 1-5 1-6 1-5 6-1x2 d 5-3 2-7 4-2 1-4 1-2x3 1-3x2 4-7x2 5-4x3 4-5x4 1-4 5-1x4 4-7x2 6-4 6-7 5-7 d 7-2 1-7 1-4x4 2-1x2 d 1-2x3 4-1 4-1x4 3-1 3-5 7-3 7-6x2 2-6x4 1-7x6 5-1 d 7-1x11 7-5 1-7x12 3-1 4-7 4-1 2-4 2-7x5 2-1x2 4-2 2-4x4 5-2 4-5x4 7-1x7 7-2 3-4x5 3-4 4-3x6 5-4x5 5-3 5-4 6-4x7 3-6x9 6-2x10 1-6x12','',NULL,'2800',NULL,'0c6d38e2 [[[["",""],["",""],["",""],["",""],["",""],["",""],["",""]],"","",["KH","KS","KC","KD"],0],32,[[["","5H 4H 3H 2H 5S"],["","KC QS JS TS 9D 8D 5D 4D 3D 2D AD 3S"],["","9C 8C 2C 7C 6C 5C 4C QD"],["","TD 6D"],["","8S AC"],["","KD TC"],["","JC 7D KH QC JH TH 9H 8H 7H 6S 2S"]],"AS 4S AH 6H KS 7S 3C QH 9S JD","",[],0]]','won',73,73,73,0,'2026-12-25 04:12:34.125682','2026-12-25 04:12:34.267073','2026-12-25 04:12:34.267142',109500);
INSERT INTO "games" VALUES('098b257cb91b7132ea51','local','deal','harp','{"groups": "king", "redeals": 1}','KS/5S 7H/KC TS 8C/8S AD TD AH/2C 3C TH JD 9H/4H QH KH 4S TD KC/2S 7D 5H 9H 7H 6H 2S/QS 2C AD KD 6C 8C TC 9D/JS 2D 7D JC 4C 6D QC 4C 6D/AC 9S 9C AS 6S 7S 6S 3D 9S 4D 7C JC QD 6H JH 5S JD 5H 3H 5C 2H 8H 5C QD 5D TC 3D JH KS 3H KD 9C 8H TS QH QS KH 7S 3S 8D 4D 4S AC TH 5D QC 3S AS 3C JS AH 4H 7C 8S 8D 2H 2D 9D 6C','4-f 2-3 d w-f d d d w-f d w-3 d d d d d w-2 d d d w-1 w-1 d d d d d d d d w-f d d d d d d d d d w-f 4-1 4-f d d w-1 d w-1 d d d d d w-1 d w-2 7-f 7-1 2-f 3-7 3-4 7-4 3-5 8-3 3-8 5-8 5-3 8-3 4-7 4-3 7-3 4-8 w-4 w-4 5-4 7-8 w-6 w-4 7-4 7-3 d d d w-f d w-f d d d d w-2 d w-f d d d w-f d w-f 3-f 1-f 8-f 9-1 8-4 7-4 7-f 6-7x2 w-7 5-7 2-f 5-2 5-f 2-f 9-f 3-4 d d d d w-f d w-f 4-3 d d w-4 r d w-7 d d d d w-f 2-f 2-f 3-f 4-3 w-4 w-f d d d d d d d d w-f d w-f','',NULL,'2207',NULL,'f4d757e3 [[[["","KS QD JC TD 9C 8H 7S 6D"],["",""],["KC","TS 9H 8C 7H 6C"],["","KH QS JD TS 9H 8S 7D 6S"],["",""],["4H QH KH 4S","TD"],["","KC QH JS TH 9S"],["QS 2C AD KD 6C 8C","TC 9D"],["JS 2D 7D JC 4C 6D","QC"]],"5C 8H 5C QD 5D TC 3D JH KS KD 8D 4D TH 5D QC 3C 7C 8S 8D 9D","9C 9S 7C 6H JH 5S JD 5H 3H",["4C","AC","4D",null,"7H","2H","7S","3S"],0],96,[[["","KS QD JC TD 9C 8H 7S 6H"],["","5S 4D 3S"],["KC","TS 9H 8C 7H 6S 5H"],["","KH QS JD TS 9H"],["2C 3C","TH"],["4H QH KH 4S TD","KC QH"],["2S","7D"],["QS 2C AD KD 6C 8C","TC 9D 8S 7H"],["JS 2D 7D JC 4C 6D QC 4C","6D"]],"4H 7C 8S 8D 2H 2D 9D 6C","9S 9C 7S 6S 3D 9S 7C 6H JH 5S JD 5H 3H 5C 8H 5C QD 5D TC 3D JH KS KD 8D 4D TH 5D QC 3C JS",["AC","AC","AD",null,"3H","AH","4S","AS"],1]]',NULL,147,153,147,3,'2026-12-25 04:12:34.268631','2026-12-25 04:12:34.568407',NULL,225000);
INSERT INTO "games" VALUES('90a638ed1d9f2d4b9abe','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','2D 4S 4H/KC QH KD/7H 8D 3S/7S 4C 5S/JH AS 2C/9S 3D KS/9C 9H 8S/QC JD QD TH 4D KH AC 6D JC 6S QS 7C 5C 6H 2H 9D TS TC 7D AH 8H JS TD 6C AD 5D 2S 3C 5H 3H 8C','d 3-6 3-5 d 6-7 7-1 1-7 7-1 1-7 2-6 2-4 1-5 7-5 5-3 6-1 6-2 d 7-2 6-1 7-5 d 2-1 6-7 5-3 d 1-5 7-2 4-2','',NULL,'7758176404715800195',NULL,'c9d781f2 [[[["2D 4S","4H QC JC 2H AH JS TD"],["KC QH","KD QD 9D 8H 3H 2S AD"],["7H","8D 6S 5C TS 6C 5D 8C"],["7S 4C","5S TH QS JD TC"],["JH AS","2C 4D 3S 7C 6D 7D 6H 5H"],["9S 3D","KS KH"],["9C 9H","8S AC 3C"]],"","",[],0],0,[[["2D 4S","4H"],["KC QH","KD"],["7H 8D","3S"],["7S 4C","5S"],["JH AS","2C"],["9S 3D","KS"],["9C 9H","8S"]],"QC JD QD TH 4D KH AC 6D JC 6S QS 7C 5C 6H 2H 9D TS TC 7D AH 8H JS TD 6C AD 5D 2S 3C 5H 3H 8C","",[],0]]','lost',28,28,28,0,'2026-12-25 04:12:34.570616','2026-12-25 04:12:34.626988','2026-12-25 04:12:34.627072',42000);
INSERT INTO "games" VALUES('2dbc14a44136984141e7','local','import','fate','{"collect": "manual", "empty_deal": true, "suits": 2}','KS JS 8H/QS 4H QS/6H 3H JH/2S AH 2H/TH 6S 8H/JS AS 6H/6S 3S 4S/2S 5H 7H KH TS 8S 4S 2H KH 4H 5S QH 9S AH 5H TH JH 3H TS 8S 9S 9H AS 3S 7H KS 7S 7S QH 5S 9H','3-2 4-3 4-3 3-7x3 d 3-6 2-3 3-6x2 2-3 2-4 7-6 7-2x3 3-4 6-3 5-4 6-5x3 7-5 7-3 1-3 d','',NULL,NULL,'{"note": "\u0438\u0437 \u043a\u043d\u0438\u0433\u0438"}','2f9d432c [[[["KS JS","8H"],["QS","4H 3H 2H AH"],["","4S 3S 2S"],["","2S KH QS JH TS"],["TH 6S","8H 7H 6H 5H 4S"],["JS AS","6H 8S"],["","6S"]],"2H KH 4H 5S QH 9S AH 5H TH JH 3H TS 8S 9S 9H AS 3S 7H KS 7S 7S QH 5S 9H","",[],0],0,[[["KS JS","8H"],["QS 4H","QS"],["6H 3H","JH"],["2S AH","2H"],["TH 6S","8H"],["JS AS","6H"],["6S 3S","4S"]],"2S 5H 7H KH TS 8S 4S 2H KH 4H 5S QH 9S AH 5H TH JH 3H TS 8S 9S 9H AS 3S 7H KS 7S 7S QH 5S 9H","",[],0]]',NULL,19,21,19,1,'2026-12-25 04:12:34.628543','2026-12-25 04:12:34.665623',NULL,30000);
CREATE TABLE players (
	id TEXT NOT NULL,
	created_at DATETIME NOT NULL,
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('local','2026-12-25 04:12:34.118842');
CREATE TABLE requests (
	game_id TEXT NOT NULL,
	id TEXT NOT NULL,
	action TEXT NOT NULL,
	CONSTRAINT pk_requests PRIMARY KEY (game_id, id),
	CONSTRAINT fk_requests_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "requests" VALUES('098b257cb91b7132ea51','r0','4-f');
INSERT INTO "requests" VALUES('098b257cb91b7132ea51','r1','2-3');
INSERT INTO "requests" VALUES('2dbc14a44136984141e7','r0','3-2');
INSERT INTO "requests" VALUES('2dbc14a44136984141e7','r1','4-3');
INSERT INTO "requests" VALUES('90a638ed1d9f2d4b9abe','r0','d');
INSERT INTO "requests" VALUES('90a638ed1d9f2d4b9abe','r1','3-6');
INSERT INTO "requests" VALUES('ac614ce7aecc31e83967','r0','1-4');
INSERT INTO "requests" VALUES('ac614ce7aecc31e83967','r1','2-5');
CREATE INDEX ix_games_player_id_game_visited_at ON games (player_id, game, visited_at);
CREATE INDEX ix_games_player_id_number ON games (player_id, number);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON games (player_id, request_id);
COMMIT;
