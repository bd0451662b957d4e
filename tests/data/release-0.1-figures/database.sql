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
INSERT INTO "games" VALUES('c51497a543fb67dea13e','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','8H 5C JS/KC TS 8D/9C AD 3D/9H 5H QS/8S 6S 9D/KD 7H 4C/JC 8C 2H/3H 5D 2C JH 4H 2D 7D TH QC 7C 4D 6C TD KH 5S 3S QD 6D AC TC 2S AS 4S AH 6H KS 7S 3C QH 9S JD','1-4 2-5 2-4 6-1 3-1 4-2x3 5-2x2 7-1 3-1 7-3 d 1-5 1-6 1-5 6-1x2 d 5-3 2-7 4-2 1-4 1-2x3 1-3x2 4-7x2 5-4x3 4-5x4 1-4 5-1x4 4-7x2 6-4 6-7 5-7 d 7-2 1-7 1-4x4 2-1x2 d 1-2x3 4-1 4-1x4 3-1 3-5 7-3 7-6x2 2-6x4 1-7x6 5-1 d 7-1x11 7-5 1-7x12 3-1 4-7 4-1 2-4 2-7x5 2-1x2 4-2 2-4x4 5-2 4-5x4 7-1x7 7-2 3-4x5 3-4 4-3x6 5-4x5 5-3 5-4 6-4x7 3-6x9 6-2x10 1-6x12','',NULL,'2800',NULL,NULL,'won',73,73,73,0,'2026-12-29 14:42:52.845980','2026-12-29 14:42:53.036378','2026-12-29 14:42:53.036361',219000,'',NULL);
INSERT INTO "games" VALUES('05b704e75b90673599cc','local','deal','fate','{"collect": "manual", "empty_deal": true, "suits": 4}','QC JC 7C/6H TH QH/7S 2C 5D/JH 3S 6D/AD AC 8D/2H 3H 4H/JS 8C 9H/3D 8S 7D 7H 2D KC TC 4D 6S 9S 8H KS QD 9C 5H QS 9D 6C 4S KD KH JD TD 2S AH 5S TS 4C 3C 5C AS','3-4 4-1x2 5-7 5-3 6-1 6-1 6-1 4-6 4-2 2-4x2 2-4 d 5-1 5-1 2-5 2-4 7-2 3-7 4-5x2 4-6x3 7-4x2 7-6 4-6x2 3-4x2 5-7x2 3-5 7-3x2 d 6-5 6-3x2 4-6 2-3 7-2 7-2 7-5 1-7 1-7x3 2-5x3 1-2x3 7-1x4 1-7x6 1-5 5-1x4 3-1 7-3x6 1-7 d 2-6 2-1x3 3-2 3-2x8 d 2-1 2-1x9 1-2x11 4-1 5-4 5-4 6-5 5-6x2 2-5x11 5-2x12 6-5x3 2-6x12 6-f d 1-7 7-2x2 6-7x5 3-2x2 3-5 1-3x5 3-7x7 7-f 4-7x2 4-1 2-3x2 2-1x3 4-1x2 5-2x5 5-2x2 7-2x3 6-4 3-6x2 6-2x3 2-f 1-2x11 1-4 2-4x11 4-f','hint',NULL,'2900',NULL,NULL,'won',90,90,90,0,'2026-12-29 14:42:53.038716','2026-12-29 14:42:53.286286','2026-12-29 14:42:53.286258',90000,'',NULL);
INSERT INTO "games" VALUES('d13a6be0417af65ff1cc','local','deal','fate','{"collect": "auto", "empty_deal": false, "suits": 4}','2S 6C 6H/QH 2D 9H/2C KD 7C/4S 4D 3H/AH 5D JC/7S AD 5C/8H TD AS/3D 7H 9D 9C KS 8S 9S JD JH 3C 8C AC 5S TH 4C 6D QS KH 8D QC TS 3S JS 7D QD 2H 4H 6S TC KC 5H','1-3 6-1 d 6-7 2-7 d 7-2 d 6-4 1-6 7-1 7-5 7-1x2 5-1 2-1 2-3x2 2-3 3-4x3 5-4 5-2 3-5 3-6 4-3 4-5x3 d 1-6 1-3 5-6 5-4x3 2-5 7-1 7-6 3-7x4 7-5x5 7-4 1-7 1-4 3-4 7-3 1-7x3 5-1x5 7-5x3 3-7 3-5 7-5 4-7x6 1-4x6 4-3x7 7-4x6 2-7 2-1 4-2x6 6-1 7-6 4-7 2-4x7 3-2x8 6-3 d 3-4 7-2 4-7x9 4-1x2 6-4 3-6x2 4-3x2 4-7 3-4x2 5-3 5-1 3-1 6-3x2 4-7x2 6-4 7-6x2 3-4x2 5-3x6 5-2 7-5 6-7x3 4-6x2 5-1x2 5-7 1-5x2 1-7 1-2x4 5-7x2 1-5 1-7x2 1-2x2 6-2x4 7-2x4 6-7 6-2 1-4 4-7x3 5-7 6-3 7-3x6','',NULL,'3000',NULL,NULL,'won',99,101,99,1,'2026-12-29 14:42:53.289543','2026-12-29 14:42:53.605329','2026-12-29 14:42:53.605306',198000,'',NULL);
INSERT INTO "games" VALUES('b75b43002bd531864871','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','3D 2C 9H/8S 2S TC/4S 2D 7S/9D QH QC/5D TD TS/8H AH KC/6H QS 6C/KS KD 5H 9C QD JH 5C JC AD 7H AS 4H 8C JD 8D 9S 7C TH 3H KH 4C 3S 2H 4D 3C 6D 7D JS AC 6S 5S','d','',NULL,'7',NULL,NULL,NULL,1,1,1,0,'2026-12-29 14:42:53.608149','2026-12-29 14:42:53.612890',NULL,0,'',NULL);
INSERT INTO "games" VALUES('51ad651713a16309fd2b','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','2H 2S 3C/JS JC AC/5S QH AD/5C 3H TS/6H 9H QD/2C 7C KS/TH QC 8D/8H TC QS 4S 9D KH 7S KD JD 4H 8S 3S 5H 5D 4D 8C 3D TD 2D 4C 7H AS 6S 7D 9S KC 6D 9C 6C JH AH','d d d d d','',NULL,'6',NULL,NULL,'lost',5,5,5,0,'2026-12-29 14:42:53.615906','2026-12-29 14:42:53.631609','2026-12-29 14:42:53.631588',0,'',NULL);
INSERT INTO "games" VALUES('25f1ce26085de827bab9','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','KD 2C 8H/2D QS 9H/4S 3S 5D/6C AS 6H/9D QH 8C/7D JH AC/QD 6S JD/AD 3H KH 7H 3C 5S TC 8D 5C TH 8S 4D KC 4H 2H 4C 7S 3D QC AH JC TD 7C 2S JS TS 5H 9S 6D KS 9C','d d 5-2 5-2 2-7 d d 7-1 1-5 1-7 7-4 5-7x2 7-4 4-7 d 5-2 3-4 6-1 5-7 7-4 4-7 6-3 5-6 7-5 5-7 7-4 4-7 7-5 5-4 4-5 5-4 4-7 7-5 5-4 4-7 7-4 4-7 7-5 5-4 4-7 7-5 5-7 7-5 5-7 7-4 4-5 5-7 7-5 5-4 4-5 5-4 4-7 7-5 5-7 7-5 5-4 4-5 5-4 4-7 7-4 4-7 7-5 5-4 4-7 7-5 5-7 7-4 4-7 7-4 4-5 5-4 4-7 7-4 4-5 5-7 7-4 4-7 7-5 5-4 4-5 5-7 7-4 4-7 7-5 5-4 4-7 7-5 5-7 7-4 4-7 7-4 4-7 7-4 4-7 7-5 5-4 4-7 7-5 5-4 4-7 7-4 4-7 7-4 4-7 7-4 4-7 7-5 5-7 7-4 4-7 7-4 4-7 7-4 4-5 5-4 4-5 5-4 4-5 5-4 4-5 5-7 7-4 4-7 7-4 4-5 5-7 7-5 5-4 4-7 7-4 4-5 5-7 7-5 5-7 7-4 4-5 5-7 7-5 5-4 4-7 7-4 4-7 7-4 4-5 5-4 4-7 7-5 5-4 4-5 5-4','',NULL,'5594871498841892312',NULL,NULL,'stuck',150,150,150,0,'2026-12-29 14:42:53.643673','2026-12-29 14:42:54.031055',NULL,150000,'',NULL);
INSERT INTO "games" VALUES('64b74f05670c6228f037','local','deal','fate','{"collect": "manual", "empty_deal": false, "suits": 4}','6D TC KS/6C 2C TS/KD 2H 8S/6S JH AC/5S 7H 4C/AD 7D 5D/9D TH 5H/3C QH 3H 2D 8H 8D 9S TD 7C KH QD 2S JC KC AS 4S 3S AH QC QS 7S JD 8C 4H 9C 4D 3D 6H JS 9H 5C','5-6 5-3 d 4-3 4-3 4-2 5-7 5-4 7-5 6-7 1-6 2-1x2 2-1 2-6 3-6 6-4x4 6-2 6-7 6-3 7-6x2 7-1 5-1 2-5 2-6 7-2 5-6 7-5 7-5 1-5 2-7 1-2x2 4-7x4 d 1-6 1-3x2 6-3 4-7 4-2x2 1-4 1-6 d 2-7x3 3-7 d 2-4 2-4 6-5 2-1x2 6-2 4-6x3 6-2x5 5-6x2 2-5x5 6-7x3 6-5 d 3-5 6-2x2 1-6 1-6x2 2-6x2 3-5 3-1 2-1 6-1x2 6-2x3 4-6 2-4x4 5-2 1-4x2 5-1x4 2-1 5-2x4 6-5 1-6 1-2x4 4-1x2 6-2 5-6 5-7 5-4 1-5x2 4-1 6-7 1-6x2 5-1x3 5-3 2-5 6-3x2 7-6 5-2 1-5x5 1-7 1-5 7-1x2 7-5x3 1-5x2 7-1 5-7x2 7-3x7 5-7x9 2-5 2-4x4 5-4 7-5x10 2-7x4 4-2 4-7x4 2-7 3-2x7 3-4 2-4x7 3-2x5 3-5x2 3-7 1-3 3-1x2 4-3x7 4-2 3-4x8 4-f 3-7 5-3x12 3-f 7-3x3 1-2x2 6-3 7-1x9 7-1x4 1-f 3-7x4 7-2x5 2-f','hint solver',NULL,'3100',NULL,NULL,'won',133,133,133,0,'2026-12-29 14:42:54.033450','2026-12-29 14:42:54.699463','2026-12-29 14:42:54.699442',133000,'',NULL);
INSERT INTO "games" VALUES('fa534cba647ab598aa2f','local','import','fate','{"collect": "auto", "empty_deal": true, "suits": 2}','TS 5S 8S/5S AS QS/7S 3S JS/QH 2S KS/6H JS AS/6H 3H KH/6S JH 9H/JH 4H AH 9S 7H TH 5H QS 8H AH 7H 2H 2H 8S 3S 9S 4S 7S 5H 8H TH 4H 2S KH TS KS 3H 6S QH 4S 9H','2-4 3-4 1-7 d 2-7 6-1 d 3-5 3-6 4-2 7-4 3-7 3-4 6-3x2 1-6 1-6x2 3-7x2 1-3 4-1x3 1-4x4 4-1x7 d 1-3 2-7 2-6 1-7x2 2-1 4-1 2-4 4-3x2 d 7-4x4 6-1 2-1 2-4 4-2x6 4-3 6-4x2 6-3x2 6-5 d 1-6 4-3x2 6-4x2 3-4x5 6-2 6-4 5-6x2 5-4 1-2 1-4x2 5-4x2 1-4 5-1 5-2 5-6 5-1 2-5x2 7-6 7-2x2 5-7x2 2-5x3 7-2x3 5-7x3 1-5x3 2-1x8 6-1 2-6x2 7-5x5 7-6 7-1 7-3 1-3x2 5-3x8 3-7x5 4-6 7-6x6','',NULL,'3200',NULL,NULL,'won',77,0,77,0,'2026-12-29 14:42:54.703207','2026-12-29 14:42:54.703240','2026-12-29 14:42:54.703310',0,'',NULL);
INSERT INTO "games" VALUES('99c9aaf1d5d41ee63f5d','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','5C AC 6S/8S JH QD/7D 2H 4S/2D 8C 7S/6H AH KD/9H 7C JD/6D 8H AS/AD 2S 4C TS 3H QC 9D 4H QH 5H KS 6C 3S TH 5D 5S TC TD 9C 9S 3C KH KC 2C 3D JC 8D QS JS 4D 7H','','',NULL,'9',NULL,NULL,NULL,0,0,0,0,'2026-12-29 14:42:54.707153','2026-12-29 14:42:54.707182',NULL,0,'',NULL);
INSERT INTO "games" VALUES('a1378b63a91262ec7dae','local','deal','fate','{"collect": "manual", "empty_deal": true, "suits": 2}','KS JS 8H/QS 4H QS/6H 3H JH/2S AH 2H/TH 6S 8H/JS AS 6H/6S 3S 4S/2S 5H 7H KH TS 8S 4S 2H KH 4H 5S QH 9S AH 5H TH JH 3H TS 8S 9S 9H AS 3S 7H KS 7S 7S QH 5S 9H','3-2 4-3 4-3 3-7x3 d 3-6 2-3 3-6x2 2-3 2-4','',NULL,'3300',NULL,NULL,NULL,10,10,10,0,'2026-12-29 14:42:54.711229','2026-12-29 14:42:54.742134',NULL,20000,'',NULL);
INSERT INTO "games" VALUES('3266e7e0466f0f3acd63','local','fork','fate','{"collect": "manual", "empty_deal": true, "suits": 2}','KS JS 8H/QS 4H QS/6H 3H JH/2S AH 2H/TH 6S 8H/JS AS 6H/6S 3S 4S/2S 5H 7H KH TS 8S 4S 2H KH 4H 5S QH 9S AH 5H TH JH 3H TS 8S 9S 9H AS 3S 7H KS 7S 7S QH 5S 9H','3-2 4-3 4-3 3-7x3 d 3-6 2-3 3-6x2 2-3 2-4 7-6 7-2x3 3-4 6-3 5-4 6-5x3 7-5 7-3 1-3 d 5-2 5-4 3-5 7-1 4-7x2 6-4 5-4x5 d 6-7 7-5x2 2-3 3-2x2 3-1x3 7-3x3 d 3-6x4 1-3 2-1 3-2 5-3 7-5 5-7x4 5-7 6-2x6 6-4 d 2-7 3-5 2-7x2 1-3 1-2x4 1-4 2-7x2 1-2x2 1-5 4-5x3 2-4x2 7-1x10 2-7x6 4-2x8 2-f 2-5x4 1-2x11 2-1x12 1-f 3-1 4-2x2 4-1 4-3 1-4x2 5-4x10 4-f 6-4 2-6x2 4-7x2 6-3x3 7-3x8 3-f','',NULL,'3300',NULL,NULL,'won',78,70,78,0,'2026-12-29 14:42:54.755164','2026-12-29 14:42:54.982146','2026-12-29 14:42:54.982123',160000,'','a1378b63a91262ec7dae');
INSERT INTO "games" VALUES('2e44a65560e9a62c667b','local','deal','fate','{"collect": "auto", "empty_deal": false, "suits": 2}','4H 6S 7S/5H KS TS/KH QH 7H/4S AH 8H/JS TH 7H/5H 7S 6S/3S 5S 8H/2S 9S QH 8S AH TS 2H 2H 5S 2S 6H JS 3H 3H TH AS QS 6H KH 3S JH 8S 4S 4H 9H QS KS 9S AS JH 9H','3-4 6-1 4-7 1-4x2 1-6 d 4-2 4-2x2 5-7 5-4 d 2-5x6 1-7 1-6 7-1x2 1-5x3 2-1 5-2x3 2-4x4 4-2x7 4-2 4-5 6-4 7-6x2 d 1-7 3-1 2-3 3-6x2 3-5 7-3x2 4-7 2-7x5 3-5x2 d 5-6 1-7 7-5x2 7-4x8 2-7 7-2x2 7-2 5-7x2 4-5x9 5-1x8 d 5-2 3-2 1-4 5-6 2-5x3 4-2x2 2-4x5 2-5x3 4-1x3 6-1x3 6-4x3 6-3x3 6-1 6-7x2 3-6x4 4-7x5 7-1x9 5-3x6 6-3x5 3-1x12 1-3x12','',NULL,'3400',NULL,NULL,'won',66,68,67,0,'2026-12-29 14:42:54.984905','2026-12-29 14:42:55.206216','2026-12-29 14:42:55.202709',268000,'',NULL);
INSERT INTO "games" VALUES('c8267ea383eca010796e','local','deal','fate','{"collect": "auto", "empty_deal": true, "suits": 4}','4C AH 6H/5H 8S 6D/3S 2D 7D/TD 3C KS/KD JC 8H/3D 4D 9C/KC 5S 9H/TC QD 4S QH QS 7H 7C TS 7S 8D 2H JH 9S 9D 5C 5D AS 3H 2S QC 2C 4H 6C AC TH JS AD 6S KH 8C JD','d','',NULL,'8',NULL,NULL,NULL,1,1,1,0,'2026-12-29 14:42:55.208957','2026-12-29 14:42:55.213091',NULL,0,'',NULL);
INSERT INTO "games" VALUES('851f65d6d17022df926a','local','deal','harp','{"groups": "king", "redeals": 3}','4S/5S 4H/8S 6H 8H/KS 6C JC 7D/TH AS 7S JH 4D/7H 9H 5H TD 3S JD/8D 2D QC TS 4C 9S JC/5D 5H KS KH AH AC 4H 8D/9C KH 7C 8H QS 2H 2D 7C 3D/7H 2S JS 3C JH QH 8C QD TC 3D 3S AD 4C 2S 4D AD TC JD AC QS 3H AS 2C 5D 9C 5C 7D 7S AH 3C 2H TH QD 6S QH KD 9H 3H TD 6C 6S JS 5C 4S 9S KC KC 9D 8S 5S 6D QC 6D 6H 9D 8C 2C KD TS','9-1 d d d d','',NULL,'2000',NULL,NULL,NULL,5,5,5,0,'2026-12-29 14:42:55.216346','2026-12-29 14:42:55.232534',NULL,5000,'',NULL);
INSERT INTO "games" VALUES('13468b0491c089723923','local','restart','harp','{"groups": "king", "redeals": 3}','4S/5S 4H/8S 6H 8H/KS 6C JC 7D/TH AS 7S JH 4D/7H 9H 5H TD 3S JD/8D 2D QC TS 4C 9S JC/5D 5H KS KH AH AC 4H 8D/9C KH 7C 8H QS 2H 2D 7C 3D/7H 2S JS 3C JH QH 8C QD TC 3D 3S AD 4C 2S 4D AD TC JD AC QS 3H AS 2C 5D 9C 5C 7D 7S AH 3C 2H TH QD 6S QH KD 9H 3H TD 6C 6S JS 5C 4S 9S KC KC 9D 8S 5S 6D QC 6D 6H 9D 8C 2C KD TS','9-1 d d d d d d d d d d d d w-f d d d d w-f d d d w-f d d d w-f d w-f d d d d d d w-f d w-f d w-f d d d d d d d w-f 2-f 5-2 9-3 d d d w-4 d d d d d d d d d d w-3 w-3 d d d d d d w-1 9-f d d r d d w-f d d d d d d d d w-f d w-f d w-f d d w-f d d d d d w-f d d w-f d d d d d d d d d d w-f d d d w-f 3-f w-3 d d d d d d d w-f 4-f 4-f 8-f 8-3 8-f 8-f 1-f d d w-f 9-f 6-9 6-2 6-f 9-f 6-f w-f 5-9 5-f 5-f 2-3 w-8 w-f 9-8 5-4 8-5x3 d d d w-5 6-5 6-f 8-6 r d d d w-f d d w-6 7-6 7-f 7-f 7-f 4-6 d d w-f d d d d d d w-f d w-6 d d d d d d d w-f d d d w-f d d d d d w-5 9-f d r 9-f d w-5 9-f d d d w-f d d w-f 7-9 7-f 1-f 3-f 1-f 2-f 3-f 2-f 3-f 8-f 8-f 3-f 9-8x2 3-7 3-6 3-f 9-f w-f 4-f 4-f 7-f w-8 d w-8 d d d w-f d w-6 d d d w-f 5-f 5-f 6-f 3-f 6-f 5-f 7-f 6-f d d w-f w-4 d d w-f 6-f w-6 d w-9 w-9 w-f d d w-f 5-f 6-f 8-f 5-f 6-f 8-f d w-7 w-3 w-7 w-f 5-f 8-f w-f 4-f 6-f 7-f 5-f 8-f 9-f 3-f 4-f 6-f 7-f 9-f','',NULL,'2000',NULL,NULL,'won',304,304,304,0,'2026-12-29 14:42:55.235726','2026-12-29 14:42:56.124785','2026-12-29 14:42:56.124759',912000,'',NULL);
INSERT INTO "games" VALUES('92ee6e91b4837be7b267','local','deal','harp','{"groups": "king", "redeals": 2}','8C/7H 7C/6C TS 2D/KC AC 4S QD/5S JH 2S QH 5C/AS 3S QC 8D TH 5H/7D AS 9H KS 9C QS 9D/JC 6S TD 3S KH 9S TC KH/2S 5H 2C 4C 6D AH 7C AC 6S/4D 8H 5C 3H JC 6D 5S 6C JD 7D 2H 4C JS KS 8C TS QS 9C 8S 8D KD 9S 4D 3D 3C KC JD JS KD 7H 8H TD 5D 5D 6H AD 9H 3D JH QD 8S 4H 2D 2H TH 3H 7S 7S 9D 4S AD AH 3C TC 6H 4H QC QH 2C','d d d d d','',NULL,'2100',NULL,NULL,NULL,5,5,5,0,'2026-12-29 14:42:56.128334','2026-12-29 14:42:56.146509',NULL,5000,'',NULL);
CREATE TABLE keys (
	hash TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_keys PRIMARY KEY (hash), 
	CONSTRAINT fk_keys_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE players (
	id TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('local','2026-12-29 14:42:52.073535');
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
CREATE TABLE site (
	id TEXT NOT NULL, 
	CONSTRAINT pk_site PRIMARY KEY (id)
);
INSERT INTO "site" VALUES('bb4d7300');
CREATE INDEX ix_games_player_id_game_visited_at ON games (player_id, game, visited_at);
CREATE INDEX ix_games_player_id_number ON games (player_id, number);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON games (player_id, request_id);
CREATE INDEX ix_keys_player_id ON keys (player_id);
COMMIT;
