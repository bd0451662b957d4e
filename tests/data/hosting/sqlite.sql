BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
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
INSERT INTO "games" VALUES('16c42eb9f7cb298c0426','f84a7d0289e1d45bad66','deal','harp','{"groups": "king", "redeals": 3}','TD/KS AC/8C 2C 7C/5C KC 6C QD/4D 9S JC 7S 2H/4C 4C 5D 7D TC AD/9D 8H 9H KS 8H 2D 6H/KD 5D 3C KC 2H JH 2S QC/9S 6C 7S AH AH 5C QS TS 9C/2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS','d 2-f 6-f d 9-1','hint','first-deal','617',NULL,'ac171dae [[[["","TD"],["","KS"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D","TC"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","2C 2D",["AC",null,"AD",null,null,null,null,null],3],0,[[["","TD"],["KS","AC"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D TC","AD"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","",[null,null,null,null,null,null,null,null],3]]',NULL,4,8,4,2,'2026-12-25 18:20:24.783777','2026-12-25 18:20:24.793496',NULL,5880,'2',NULL);
INSERT INTO "games" VALUES('fork-of-the-first-game','f84a7d0289e1d45bad66','fork','harp','{"groups": "king", "redeals": 3}','TD/KS AC/8C 2C 7C/5C KC 6C QD/4D 9S JC 7S 2H/4C 4C 5D 7D TC AD/9D 8H 9H KS 8H 2D 6H/KD 5D 3C KC 2H JH 2S QC/9S 6C 7S AH AH 5C QS TS 9C/2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS','d 2-f 6-f 7-3','hint',NULL,'617',NULL,'c5b54fb7 [[[["","TD"],["","KS"],["8C 2C","7C 6H"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D","TC"],["9D 8H 9H KS 8H","2D"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","2C",["AC",null,"AD",null,null,null,null,null],3],0,[[["","TD"],["KS","AC"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D TC","AD"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","",[null,null,null,null,null,null,null,null],3]]',NULL,4,0,4,2,'2026-12-25 18:20:25.356000','2026-12-25 18:20:25.356021',NULL,5880,'2','16c42eb9f7cb298c0426');
INSERT INTO "games" VALUES('8902ffd9d98ce42aa5c5','f84a7d0289e1d45bad66','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','8H 5C JS/KC TS 8D/9C AD 3D/9H 5H QS/8S 6S 9D/KD 7H 4C/JC 8C 2H/3H 5D 2C JH 4H 2D 7D TH QC 7C 4D 6C TD KH 5S 3S QD 6D AC TC 2S AS 4S AH 6H KS 7S 3C QH 9S JD','1-4 2-5 2-4 6-1 3-1 4-2x3 5-2x2 7-1 3-1 7-3 d 1-5 1-6 1-5 6-1x2 d 5-3 2-7 4-2 1-4 1-2x3 1-3x2 4-7x2 5-4x3 4-5x4 1-4 5-1x4 4-7x2 6-4 6-7 5-7 d 7-2 1-7 1-4x4 2-1x2 d 1-2x3 4-1 4-1x4 3-1 3-5 7-3 7-6x2 2-6x4 1-7x6 5-1 d 7-1x11 7-5 1-7x12 3-1 4-7 4-1 2-4 2-7x5 2-1x2 4-2 2-4x4 5-2 4-5x4 7-1x7 7-2 3-4x5 3-4 4-3x6 5-4x5 5-3 5-4 6-4x7 3-6x9 6-2x10 1-6x12','',NULL,'2800',NULL,'0c6d38e2 [[[["",""],["",""],["",""],["",""],["",""],["",""],["",""]],"","",["KH","KS","KC","KD"],0],32,[[["","5H 4H 3H 2H 5S"],["","KC QS JS TS 9D 8D 5D 4D 3D 2D AD 3S"],["","9C 8C 2C 7C 6C 5C 4C QD"],["","TD 6D"],["","8S AC"],["","KD TC"],["","JC 7D KH QC JH TH 9H 8H 7H 6S 2S"]],"AS 4S AH 6H KS 7S 3C QH 9S JD","",[],0]]','won',73,73,73,0,'2026-12-25 18:20:25.361384','2026-12-25 18:20:25.368426','2026-12-25 18:20:25.368411',77380,'',NULL);
INSERT INTO "games" VALUES('7f304da5ccf5713d0d0d','d10ddccb0ac615a8fed0','import','harp','{"groups": "king", "redeals": 1}','7D/TC 7H/3S 2H 8C/5S 2S TS JS/7S QS QC 4C 9D/9S 6D 4C 2C AH AS/4H 6S JH QS 4S 5S 3D/2S 5C 4D 3C 5C 3H KS 8D/6C 8S 9C 6C 8H 5D KS 4H TH/JC 8C 4S 9H AC KD 7S TS 6D JD KH AS QH AD QD 7C QH 7H 2D 3H TH KD 3C 9S 8H 9D 5D 2C TD TD 3D TC KH JS AD 7C 6S 5H 8D JC KC 7D 2H AC 3S 4D 2D 6H 5H 8S JD 6H AH 9H KC QD JH QC 9C','d','',NULL,NULL,'{"\u043e\u0442": "\u0431\u0430\u0431\u0443\u0448\u043a\u0438 \u2665", "tags": [1, null]}','43a478d6 [[[["","7D"],["TC","7H"],["3S 2H","8C"],["5S 2S TS","JS"],["7S QS QC 4C","9D"],["9S 6D 4C 2C AH","AS"],["4H 6S JH QS 4S 5S","3D"],["2S 5C 4D 3C 5C 3H KS","8D"],["6C 8S 9C 6C 8H 5D KS 4H","TH"]],"8C 4S 9H AC KD 7S TS 6D JD KH AS QH AD QD 7C QH 7H 2D 3H TH KD 3C 9S 8H 9D 5D 2C TD TD 3D TC KH JS AD 7C 6S 5H 8D JC KC 7D 2H AC 3S 4D 2D 6H 5H 8S JD 6H AH 9H KC QD JH QC 9C","JC",[null,null,null,null,null,null,null,null],1],0,[[["","7D"],["TC","7H"],["3S 2H","8C"],["5S 2S TS","JS"],["7S QS QC 4C","9D"],["9S 6D 4C 2C AH","AS"],["4H 6S JH QS 4S 5S","3D"],["2S 5C 4D 3C 5C 3H KS","8D"],["6C 8S 9C 6C 8H 5D KS 4H","TH"]],"JC 8C 4S 9H AC KD 7S TS 6D JD KH AS QH AD QD 7C QH 7H 2D 3H TH KD 3C 9S 8H 9D 5D 2C TD TD 3D TC KH JS AD 7C 6S 5H 8D JC KC 7D 2H AC 3S 4D 2D 6H 5H 8S JD 6H AH 9H KC QD JH QC 9C","",[null,null,null,null,null,null,null,null],1]]',NULL,1,0,1,0,'2026-12-25 18:20:25.377682','2026-12-25 18:20:25.377713',NULL,0,'',NULL);
INSERT INTO "games" VALUES('7afe8062cb37ad8a253f','d10ddccb0ac615a8fed0','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 1}','6S 2S 8S/JS JS QS/KS 5S 4S/5S 9S AS/2S 2S 4S/4S 6S 7S/QS TS 6S/4S 8S 3S KS QS 2S QS AS 9S KS 7S 3S KS 3S TS 8S 7S 3S JS 9S 9S TS AS 5S 7S 6S 5S AS JS TS 8S','d','solver',NULL,'18446744073709551617',NULL,'bdf4b1e8 [[[["6S 2S","8S 4S"],["JS JS","QS 8S"],["KS 5S","4S 3S"],["5S 9S","AS KS"],["2S 2S","4S QS"],["4S 6S","7S 2S"],["QS TS","6S QS"]],"AS 9S KS 7S 3S KS 3S TS 8S 7S 3S JS 9S 9S TS AS 5S 7S 6S 5S AS JS TS 8S","",[],0],0,[[["6S 2S","8S"],["JS JS","QS"],["KS 5S","4S"],["5S 9S","AS"],["2S 2S","4S"],["4S 6S","7S"],["QS TS","6S"]],"4S 8S 3S KS QS 2S QS AS 9S KS 7S 3S KS 3S TS 8S 7S 3S JS 9S 9S TS AS 5S 7S 6S 5S AS JS TS 8S","",[],0]]',NULL,1,1,1,0,'2026-12-25 18:20:25.381454','2026-12-25 18:20:25.385103',NULL,700,'',NULL);
INSERT INTO "games" VALUES('80b1861449eae4481665','d10ddccb0ac615a8fed0','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','2H 2S 3C/JS JC AC/5S QH AD/5C 3H TS/6H 9H QD/2C 7C KS/TH QC 8D/8H TC QS 4S 9D KH 7S KD JD 4H 8S 3S 5H 5D 4D 8C 3D TD 2D 4C 7H AS 6S 7D 9S KC 6D 9C 6C JH AH','d d d d d','',NULL,'6',NULL,'a441fe03 [[[["2H 2S","3C 8H KD 4D AS 6C"],["JS JC","AC TC JD 8C 6S JH"],["5S QH","AD QS 4H 3D 7D AH"],["5C 3H","TS 4S 8S TD 9S"],["6H 9H","QD 9D 3S 2D KC"],["2C 7C","KS KH 5H 4C 6D"],["TH QC","8D 7S 5D 7H 9C"]],"","",[],0],0,[[["2H 2S","3C"],["JS JC","AC"],["5S QH","AD"],["5C 3H","TS"],["6H 9H","QD"],["2C 7C","KS"],["TH QC","8D"]],"8H TC QS 4S 9D KH 7S KD JD 4H 8S 3S 5H 5D 4D 8C 3D TD 2D 4C 7H AS 6S 7D 9S KC 6D 9C 6C JH AH","",[],0]]','lost',5,5,5,0,'2026-12-25 18:20:25.929307','2026-12-25 18:20:25.933110','2026-12-25 18:20:25.933096',3600,'',NULL);
CREATE TABLE keys (
	hash TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_keys PRIMARY KEY (hash), 
	CONSTRAINT fk_keys_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "keys" VALUES('b94edd4bbfc967be567a3e81c4018b0d229e6525865680202d71206ef2a7396d','f84a7d0289e1d45bad66','device','2026-12-25 18:20:24.777905',NULL);
INSERT INTO "keys" VALUES('fc443c7055a46099c8e02097066d321c33cce75e4bb3eab02f1896fb26560be5','d10ddccb0ac615a8fed0','device','2026-12-25 18:20:25.376495',NULL);
INSERT INTO "keys" VALUES('aeac667c9f08f660964b65f911804c034b71600813f2a25830d9cdf47923f130','f84a7d0289e1d45bad66','recovery','2026-12-25 18:20:25.939237',NULL);
CREATE TABLE players (
	id TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('f84a7d0289e1d45bad66','2026-12-25 18:20:24.777148');
INSERT INTO "players" VALUES('d10ddccb0ac615a8fed0','2026-12-25 18:20:25.376387');
CREATE TABLE requests (
	game_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	action TEXT NOT NULL, 
	CONSTRAINT pk_requests PRIMARY KEY (game_id, id), 
	CONSTRAINT fk_requests_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-0','d');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-1','2-f');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-2','6-f');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-3','d');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-4','9-1');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-5','undo');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-6','undo');
INSERT INTO "requests" VALUES('16c42eb9f7cb298c0426','step-7','redo');
INSERT INTO "requests" VALUES('7afe8062cb37ad8a253f','step-0','d');
INSERT INTO "requests" VALUES('80b1861449eae4481665','step-0','d');
INSERT INTO "requests" VALUES('80b1861449eae4481665','step-1','d');
INSERT INTO "requests" VALUES('80b1861449eae4481665','step-2','d');
INSERT INTO "requests" VALUES('80b1861449eae4481665','step-3','d');
INSERT INTO "requests" VALUES('80b1861449eae4481665','step-4','d');
CREATE TABLE settings (
	player_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (player_id, name), 
	CONSTRAINT fk_settings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "settings" VALUES('f84a7d0289e1d45bad66','language','"ru"');
INSERT INTO "settings" VALUES('f84a7d0289e1d45bad66','felt','"wine"');
INSERT INTO "settings" VALUES('f84a7d0289e1d45bad66','left_handed','true');
INSERT INTO "settings" VALUES('d10ddccb0ac615a8fed0','theme','"dark"');
CREATE TABLE site (
	id TEXT NOT NULL, 
	CONSTRAINT pk_site PRIMARY KEY (id)
);
INSERT INTO "site" VALUES('498f5ac5');
CREATE INDEX ix_games_player_id_game_visited_at ON games (player_id, game, visited_at);
CREATE INDEX ix_games_player_id_number ON games (player_id, number);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON games (player_id, request_id);
CREATE INDEX ix_keys_player_id ON keys (player_id);
COMMIT;
