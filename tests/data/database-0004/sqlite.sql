BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE former_ids (
	sync_id TEXT NOT NULL,
	reason TEXT NOT NULL,
	player_id TEXT,
	CONSTRAINT pk_former_ids PRIMARY KEY (sync_id),
	CONSTRAINT fk_former_ids_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "former_ids" VALUES('42670ae9894f887728fc','deleted',NULL);
INSERT INTO "former_ids" VALUES('dd3b0e1c2b23d7c057ad','joined','d6555ce4c77f302d2c92');
CREATE TABLE games (
	player_id TEXT NOT NULL,
	id TEXT NOT NULL,
	change BIGINT NOT NULL,
	deleted BOOLEAN NOT NULL,
	request_id TEXT,
	meta_size INTEGER NOT NULL,
	size INTEGER NOT NULL,
	checksum BIGINT NOT NULL,
	document TEXT NOT NULL,
	CONSTRAINT pk_games PRIMARY KEY (player_id, id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','9a88cd48db5d77048706',1798556954752758,0,NULL,0,346,630355033,'{"id":"9a88cd48db5d77048706","game":"harp","rules":{"groups":"king","redeals":3},"number":"617","layout":null,"origin":"deal","fork_of":null,"created_at":1798549140000,"began":null,"help":{},"lines":[{"steps":{"0":1},"moves":"","cursor":0,"joined":[],"undos":0,"elapsed_ms":0,"at":1798549200000,"order":1798549200000,"dead_end":null,"won":null}]}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','adea4c7b22047d97501f',1798556954752802,0,NULL,0,624,3686671975,'{"id":"adea4c7b22047d97501f","game":"harp","rules":{"groups":"king","redeals":3},"number":"617","layout":null,"origin":"restart","fork_of":null,"created_at":1798549141000,"began":{"at":1798549141000,"order":1798549141000},"help":{"hint":1798549200500,"solver":1798549201500},"lines":[{"steps":{"0":1,"99d56ba5":1},"moves":"2-f 6-f d","cursor":2,"joined":[1],"undos":1,"elapsed_ms":600000,"at":1798549201000,"order":1798549201000,"dead_end":null,"won":null},{"steps":{"0":1,"cee7fc25":1},"moves":"d d","cursor":2,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549202000,"order":1798549202000,"dead_end":null,"won":null}]}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','cc4c2c29a7c92802a85b',1798556954752825,0,NULL,0,818,2057309012,'{"id":"cc4c2c29a7c92802a85b","game":"fate","rules":{"suits":4,"empty_deal":true,"collect":"auto"},"number":"2800","layout":null,"origin":"deal","fork_of":null,"created_at":1798549143000,"began":{"at":1798549143000,"order":1798549143000},"help":{},"lines":[{"steps":{"0":1,"80c8ac7e":1},"moves":"1-4 2-5 2-4 6-1 3-1 4-2x3 5-2x2 7-1 3-1 7-3 d 1-5 1-6 1-5 6-1x2 d 5-3 2-7 4-2 1-4 1-2x3 1-3x2 4-7x2 5-4x3 4-5x4 1-4 5-1x4 4-7x2 6-4 6-7 5-7 d 7-2 1-7 1-4x4 2-1x2 d 1-2x3 4-1 4-1x4 3-1 3-5 7-3 7-6x2 2-6x4 1-7x6 5-1 d 7-1x11 7-5 1-7x12 3-1 4-7 4-1 2-4 2-7x5 2-1x2 4-2 2-4x4 5-2 4-5x4 7-1x7 7-2 3-4x5 3-4 4-3x6 5-4x5 5-3 5-4 6-4x7 3-6x9 6-2x10 1-6x12","cursor":73,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549203000,"order":1798549203000,"dead_end":null,"won":{"day":"2026-12-29","move_count":73,"replayable":true}}]}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','7b553fd349759742029a',1798556954752845,0,NULL,0,423,2453491071,'{"id":"7b553fd349759742029a","game":"fate","rules":{"suits":4,"empty_deal":true,"collect":"auto"},"number":"6","layout":null,"origin":"deal","fork_of":null,"created_at":1798549144000,"began":{"at":1798549144000,"order":1798549144000},"help":{},"lines":[{"steps":{"0":1,"08248cc4":1},"moves":"d d d d d","cursor":4,"joined":[],"undos":1,"elapsed_ms":600000,"at":1798549204000,"order":1798549204000,"dead_end":5,"won":null}]}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','a366003414675186b234',1798556954752863,0,NULL,0,961,1755538685,'{"id":"a366003414675186b234","game":"harp","rules":{"groups":"king","redeals":1},"number":null,"layout":{"columns":[["9H"],["3C","9H"],["8C","4S","AD"],["3S","4C","TH","AD"],["8C","KH","6H","JH","4D"],["9C","JD","JC","8H","JC","QD"],["9D","TC","QS","JS","KC","TC","7S"],["JD","5C","3D","5D","6S","KC","QS","7C"],["2D","2S","2C","6S","5C","QC","5D","TS","JH"]],"stock":["4H","9D","8D","4S","9S","2D","7H","6H","QD","4H","QH","4D","7C","KS","AH","5H","AC","KH","AC","2H","TD","AS","8D","6C","QC","6C","9C","2S","2C","6D","7S","2H","KS","7H","TD","QH","3D","3H","8S","5S","KD","7D","5S","AS","4C","7D","8H","5H","8S","AH","TS","JS","3C","9S","3H","3S","TH","6D","KD"]},"origin":"import","fork_of":null,"created_at":1798549145000,"began":{"at":1798549145000,"order":1798549145000},"help":{},"lines":[{"steps":{"0":1,"0452db39":1},"moves":"d","cursor":1,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549205000,"order":1798549205000,"dead_end":null,"won":null}]}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','fbfaec22615903ea6da1',1798556954752881,0,NULL,0,500,2977230057,'{"id":"fbfaec22615903ea6da1","game":"fate","rules":{"suits":1,"empty_deal":true,"collect":"auto"},"number":"99999999999999999999","layout":null,"origin":"fork","fork_of":"a-game-of-the-first-release","created_at":1798549146000,"began":{"at":1798549146000,"order":1798549146000},"help":{},"lines":[{"steps":{"r99993":130},"moves":"d","cursor":1,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549206000,"order":1798549206000,"dead_end":null,"won":{"day":null,"move_count":120,"replayable":false}}]}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','0d0e0f00000000000000',1798556954752899,1,NULL,0,44,3892940942,'{"id":"0d0e0f00000000000000","deleted":true}');
INSERT INTO "games" VALUES('d6555ce4c77f302d2c92','36a33fcf362186e7fcde',1798556954857562,0,'deal',17,400,2829011437,'{"id":"36a33fcf362186e7fcde","game":"harp","rules":{"groups":"king","redeals":3},"number":"617","layout":null,"origin":"deal","fork_of":null,"created_at":1798556954839,"began":{"at":1798556954857,"order":1798556954857},"help":{},"lines":[{"steps":{"0":1,"82c9aac097":1},"moves":"d","cursor":1,"joined":[],"undos":0,"elapsed_ms":0,"at":1798556954857,"order":1798556954857,"dead_end":null,"won":null}]}');
CREATE TABLE keys (
	hash TEXT NOT NULL,
	player_id TEXT NOT NULL,
	kind TEXT NOT NULL,
	created_at DATETIME NOT NULL,
	expires_at DATETIME, game_id TEXT,
	CONSTRAINT pk_keys PRIMARY KEY (hash),
	CONSTRAINT fk_keys_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "keys" VALUES('2259bbe2f253cdb58aa9a0e7d1eba6c27b88351731d56057793d5661c49c160f','d6555ce4c77f302d2c92','device','2026-12-29 15:09:14.791971',NULL,NULL);
INSERT INTO "keys" VALUES('643115b5454922c9108aa140b6b12cbdf9ffc3defdf41979de6cba03e96ccdc5','d6555ce4c77f302d2c92','device','2026-12-29 15:09:14.717321',NULL,NULL);
INSERT INTO "keys" VALUES('97e313d9289a0d2800e6fe507813b4352d68ec0d9fa486985e128bbad1d9efed','d6555ce4c77f302d2c92','used','2026-12-29 15:09:14.766974','2026-12-29 15:19:14.766865',NULL);
CREATE TABLE metas (
	player_id TEXT NOT NULL,
	game_id TEXT NOT NULL,
	meta TEXT NOT NULL,
	CONSTRAINT pk_metas PRIMARY KEY (player_id, game_id),
	CONSTRAINT fk_metas_player_id FOREIGN KEY(player_id, game_id) REFERENCES games (player_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "metas" VALUES('d6555ce4c77f302d2c92','36a33fcf362186e7fcde','{"note":"\u0451"}');
CREATE TABLE players (
	id TEXT NOT NULL,
	created_at DATETIME NOT NULL, sync_id TEXT DEFAULT '' NOT NULL, skipped TEXT DEFAULT '' NOT NULL, last_change BIGINT DEFAULT '0' NOT NULL, last_order BIGINT DEFAULT '0' NOT NULL, clock_lead BIGINT DEFAULT '0' NOT NULL, bytes_used BIGINT DEFAULT '0' NOT NULL, overdraft BIGINT DEFAULT '0' NOT NULL, visited_at DATETIME,
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('d6555ce4c77f302d2c92','2026-12-29 15:09:14.716931','b5837fc2851fe00c1baa','0-1798556954752758',1798556954857562,1798556954857,0,5745,0,'2026-12-29 15:09:14.857596');
CREATE TABLE requests (
	player_id TEXT NOT NULL,
	game_id TEXT NOT NULL,
	recent BLOB NOT NULL,
	CONSTRAINT pk_requests PRIMARY KEY (player_id, game_id),
	CONSTRAINT fk_requests_player_id FOREIGN KEY(player_id, game_id) REFERENCES games (player_id, id) ON DELETE CASCADE ON UPDATE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "requests" VALUES('d6555ce4c77f302d2c92','36a33fcf362186e7fcde',X'C13958CE98FCA837');
CREATE TABLE settings (
	player_id TEXT NOT NULL,
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	CONSTRAINT pk_settings PRIMARY KEY (player_id, name),
	CONSTRAINT fk_settings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "settings" VALUES('d6555ce4c77f302d2c92','felt','"wine"');
INSERT INTO "settings" VALUES('d6555ce4c77f302d2c92','figures_from','1798549202500');
CREATE TABLE site (
	id TEXT NOT NULL,
	CONSTRAINT pk_site PRIMARY KEY (id)
);
INSERT INTO "site" VALUES('14e82492');
CREATE INDEX ix_keys_player_id ON keys (player_id);
CREATE INDEX ix_former_ids_player_id ON former_ids (player_id);
CREATE INDEX ix_games_player_id_change ON games (player_id, change);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON games (player_id, request_id) WHERE request_id IS NOT NULL;
CREATE INDEX ix_players_sync_id ON players (sync_id);
COMMIT;
