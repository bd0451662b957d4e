CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.games (
    id text NOT NULL,
    player_id text NOT NULL,
    origin text NOT NULL,
    game text NOT NULL,
    rules text NOT NULL,
    layout text NOT NULL,
    moves text NOT NULL,
    help_used text NOT NULL,
    request_id text,
    number text,
    meta text,
    cache text,
    outcome text,
    cursor integer NOT NULL,
    version integer NOT NULL,
    move_count integer NOT NULL,
    undos integer NOT NULL,
    created_at timestamp without time zone NOT NULL,
    visited_at timestamp without time zone NOT NULL,
    finished_at timestamp without time zone,
    elapsed_ms bigint NOT NULL,
    joined text DEFAULT ''::text NOT NULL,
    fork_of text
);
CREATE TABLE public.keys (
    hash text NOT NULL,
    player_id text NOT NULL,
    kind text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    expires_at timestamp without time zone
);
CREATE TABLE public.players (
    id text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE TABLE public.requests (
    game_id text NOT NULL,
    id text NOT NULL,
    action text NOT NULL
);
CREATE TABLE public.settings (
    player_id text NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.site (
    id text NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0003');
INSERT INTO public.games VALUES ('8d35890bcae5ad02e13b', '43dae94fe5ccb57b17ec', 'deal', 'harp', '{"groups": "king", "redeals": 3}', 'TD/KS AC/8C 2C 7C/5C KC 6C QD/4D 9S JC 7S 2H/4C 4C 5D 7D TC AD/9D 8H 9H KS 8H 2D 6H/KD 5D 3C KC 2H JH 2S QC/9S 6C 7S AH AH 5C QS TS 9C/2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS', 'd 2-f 6-f d 9-1', 'hint', 'first-deal', '617', NULL, 'ac171dae [[[["","TD"],["","KS"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D","TC"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","2C 2D",["AC",null,"AD",null,null,null,null,null],3],0,[[["","TD"],["KS","AC"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D TC","AD"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","",[null,null,null,null,null,null,null,null],3]]', NULL, 4, 8, 4, 2, '2026-12-25 18:20:26.945305', '2026-12-25 18:20:26.954679', NULL, 5880, '2', NULL);
INSERT INTO public.games VALUES ('fork-of-the-first-game', '43dae94fe5ccb57b17ec', 'fork', 'harp', '{"groups": "king", "redeals": 3}', 'TD/KS AC/8C 2C 7C/5C KC 6C QD/4D 9S JC 7S 2H/4C 4C 5D 7D TC AD/9D 8H 9H KS 8H 2D 6H/KD 5D 3C KC 2H JH 2S QC/9S 6C 7S AH AH 5C QS TS 9C/2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS', 'd 2-f 6-f 7-3', 'hint', NULL, '617', NULL, 'c5b54fb7 [[[["","TD"],["","KS"],["8C 2C","7C 6H"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D","TC"],["9D 8H 9H KS 8H","2D"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","2C",["AC",null,"AD",null,null,null,null,null],3],0,[[["","TD"],["KS","AC"],["8C 2C","7C"],["5C KC 6C","QD"],["4D 9S JC 7S","2H"],["4C 4C 5D 7D TC","AD"],["9D 8H 9H KS 8H 2D","6H"],["KD 5D 3C KC 2H JH 2S","QC"],["9S 6C 7S AH AH 5C QS TS","9C"]],"2C 2D TH JC QD 5S 3S 3D 4D 8C 4S KH 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH AC 4S 3D 2S 5H 3S JD 8S KD 6D TD 4H TS 7H 3H 9H JH JS KH AD 5H TC 8S 5S 4H 6S AS","",[null,null,null,null,null,null,null,null],3]]', NULL, 4, 0, 4, 2, '2026-12-25 18:20:27.426439', '2026-12-25 18:20:27.42646', NULL, 5880, '2', '8d35890bcae5ad02e13b');
INSERT INTO public.games VALUES ('d7eed1f54ff24b6307d3', '43dae94fe5ccb57b17ec', 'deal', 'fate', '{"collect": "auto", "empty_deal": true, "suits": 4}', '8H 5C JS/KC TS 8D/9C AD 3D/9H 5H QS/8S 6S 9D/KD 7H 4C/JC 8C 2H/3H 5D 2C JH 4H 2D 7D TH QC 7C 4D 6C TD KH 5S 3S QD 6D AC TC 2S AS 4S AH 6H KS 7S 3C QH 9S JD', '1-4 2-5 2-4 6-1 3-1 4-2x3 5-2x2 7-1 3-1 7-3 d 1-5 1-6 1-5 6-1x2 d 5-3 2-7 4-2 1-4 1-2x3 1-3x2 4-7x2 5-4x3 4-5x4 1-4 5-1x4 4-7x2 6-4 6-7 5-7 d 7-2 1-7 1-4x4 2-1x2 d 1-2x3 4-1 4-1x4 3-1 3-5 7-3 7-6x2 2-6x4 1-7x6 5-1 d 7-1x11 7-5 1-7x12 3-1 4-7 4-1 2-4 2-7x5 2-1x2 4-2 2-4x4 5-2 4-5x4 7-1x7 7-2 3-4x5 3-4 4-3x6 5-4x5 5-3 5-4 6-4x7 3-6x9 6-2x10 1-6x12', '', NULL, '2800', NULL, '0c6d38e2 [[[["",""],["",""],["",""],["",""],["",""],["",""],["",""]],"","",["KH","KS","KC","KD"],0],32,[[["","5H 4H 3H 2H 5S"],["","KC QS JS TS 9D 8D 5D 4D 3D 2D AD 3S"],["","9C 8C 2C 7C 6C 5C 4C QD"],["","TD 6D"],["","8S AC"],["","KD TC"],["","JC 7D KH QC JH TH 9H 8H 7H 6S 2S"]],"AS 4S AH 6H KS 7S 3C QH 9S JD","",[],0]]', 'won', 73, 73, 73, 0, '2026-12-25 18:20:27.431967', '2026-12-25 18:20:27.439381', '2026-12-25 18:20:27.439365', 77380, '', NULL);
INSERT INTO public.games VALUES ('7efbbad735346a072f2d', '0d76d481ce28a4caf383', 'import', 'harp', '{"groups": "king", "redeals": 1}', '7D/TC 7H/3S 2H 8C/5S 2S TS JS/7S QS QC 4C 9D/9S 6D 4C 2C AH AS/4H 6S JH QS 4S 5S 3D/2S 5C 4D 3C 5C 3H KS 8D/6C 8S 9C 6C 8H 5D KS 4H TH/JC 8C 4S 9H AC KD 7S TS 6D JD KH AS QH AD QD 7C QH 7H 2D 3H TH KD 3C 9S 8H 9D 5D 2C TD TD 3D TC KH JS AD 7C 6S 5H 8D JC KC 7D 2H AC 3S 4D 2D 6H 5H 8S JD 6H AH 9H KC QD JH QC 9C', 'd', '', NULL, NULL, '{"\u043e\u0442": "\u0431\u0430\u0431\u0443\u0448\u043a\u0438 \u2665", "tags": [1, null]}', '43a478d6 [[[["","7D"],["TC","7H"],["3S 2H","8C"],["5S 2S TS","JS"],["7S QS QC 4C","9D"],["9S 6D 4C 2C AH","AS"],["4H 6S JH QS 4S 5S","3D"],["2S 5C 4D 3C 5C 3H KS","8D"],["6C 8S 9C 6C 8H 5D KS 4H","TH"]],"8C 4S 9H AC KD 7S TS 6D JD KH AS QH AD QD 7C QH 7H 2D 3H TH KD 3C 9S 8H 9D 5D 2C TD TD 3D TC KH JS AD 7C 6S 5H 8D JC KC 7D 2H AC 3S 4D 2D 6H 5H 8S JD 6H AH 9H KC QD JH QC 9C","JC",[null,null,null,null,null,null,null,null],1],0,[[["","7D"],["TC","7H"],["3S 2H","8C"],["5S 2S TS","JS"],["7S QS QC 4C","9D"],["9S 6D 4C 2C AH","AS"],["4H 6S JH QS 4S 5S","3D"],["2S 5C 4D 3C 5C 3H KS","8D"],["6C 8S 9C 6C 8H 5D KS 4H","TH"]],"JC 8C 4S 9H AC KD 7S TS 6D JD KH AS QH AD QD 7C QH 7H 2D 3H TH KD 3C 9S 8H 9D 5D 2C TD TD 3D TC KH JS AD 7C 6S 5H 8D JC KC 7D 2H AC 3S 4D 2D 6H 5H 8S JD 6H AH 9H KC QD JH QC 9C","",[null,null,null,null,null,null,null,null],1]]', NULL, 1, 0, 1, 0, '2026-12-25 18:20:27.450318', '2026-12-25 18:20:27.450356', NULL, 0, '', NULL);
INSERT INTO public.games VALUES ('4fe34db76e7ae684aff2', '0d76d481ce28a4caf383', 'deal', 'fate', '{"collect": "auto", "empty_deal": true, "suits": 1}', '6S 2S 8S/JS JS QS/KS 5S 4S/5S 9S AS/2S 2S 4S/4S 6S 7S/QS TS 6S/4S 8S 3S KS QS 2S QS AS 9S KS 7S 3S KS 3S TS 8S 7S 3S JS 9S 9S TS AS 5S 7S 6S 5S AS JS TS 8S', 'd', 'solver', NULL, '18446744073709551617', NULL, 'bdf4b1e8 [[[["6S 2S","8S 4S"],["JS JS","QS 8S"],["KS 5S","4S 3S"],["5S 9S","AS KS"],["2S 2S","4S QS"],["4S 6S","7S 2S"],["QS TS","6S QS"]],"AS 9S KS 7S 3S KS 3S TS 8S 7S 3S JS 9S 9S TS AS 5S 7S 6S 5S AS JS TS 8S","",[],0],0,[[["6S 2S","8S"],["JS JS","QS"],["KS 5S","4S"],["5S 9S","AS"],["2S 2S","4S"],["4S 6S","7S"],["QS TS","6S"]],"4S 8S 3S KS QS 2S QS AS 9S KS 7S 3S KS 3S TS 8S 7S 3S JS 9S 9S TS AS 5S 7S 6S 5S AS JS TS 8S","",[],0]]', NULL, 1, 1, 1, 0, '2026-12-25 18:20:27.454795', '2026-12-25 18:20:27.4589', NULL, 700, '', NULL);
INSERT INTO public.games VALUES ('4f922a737edad327f3c8', '0d76d481ce28a4caf383', 'deal', 'fate', '{"collect": "auto", "empty_deal": true, "suits": 4}', '2H 2S 3C/JS JC AC/5S QH AD/5C 3H TS/6H 9H QD/2C 7C KS/TH QC 8D/8H TC QS 4S 9D KH 7S KD JD 4H 8S 3S 5H 5D 4D 8C 3D TD 2D 4C 7H AS 6S 7D 9S KC 6D 9C 6C JH AH', 'd d d d d', '', NULL, '6', NULL, 'a441fe03 [[[["2H 2S","3C 8H KD 4D AS 6C"],["JS JC","AC TC JD 8C 6S JH"],["5S QH","AD QS 4H 3D 7D AH"],["5C 3H","TS 4S 8S TD 9S"],["6H 9H","QD 9D 3S 2D KC"],["2C 7C","KS KH 5H 4C 6D"],["TH QC","8D 7S 5D 7H 9C"]],"","",[],0],0,[[["2H 2S","3C"],["JS JC","AC"],["5S QH","AD"],["5C 3H","TS"],["6H 9H","QD"],["2C 7C","KS"],["TH QC","8D"]],"8H TC QS 4S 9D KH 7S KD JD 4H 8S 3S 5H 5D 4D 8C 3D TD 2D 4C 7H AS 6S 7D 9S KC 6D 9C 6C JH AH","",[],0]]', 'lost', 5, 5, 5, 0, '2026-12-25 18:20:27.937584', '2026-12-25 18:20:27.942529', '2026-12-25 18:20:27.942513', 3600, '', NULL);
INSERT INTO public.keys VALUES ('f793011515e84397693bbbb65e4a0b4854685f9908c1a0d03855431cec54ffd8', '43dae94fe5ccb57b17ec', 'device', '2026-12-25 18:20:26.939493', NULL);
INSERT INTO public.keys VALUES ('ff4d16fec364b110a750b85200411dd2737de6585e7122a12a33d778d0d92be6', '0d76d481ce28a4caf383', 'device', '2026-12-25 18:20:27.44868', NULL);
INSERT INTO public.keys VALUES ('928f0492069928cf56575e2e1a511fe8c1f6c55728736140334b7d76c8986015', '43dae94fe5ccb57b17ec', 'recovery', '2026-12-25 18:20:27.950808', NULL);
INSERT INTO public.players VALUES ('43dae94fe5ccb57b17ec', '2026-12-25 18:20:26.938326');
INSERT INTO public.players VALUES ('0d76d481ce28a4caf383', '2026-12-25 18:20:27.448437');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-0', 'd');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-1', '2-f');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-2', '6-f');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-3', 'd');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-4', '9-1');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-5', 'undo');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-6', 'undo');
INSERT INTO public.requests VALUES ('8d35890bcae5ad02e13b', 'step-7', 'redo');
INSERT INTO public.requests VALUES ('4fe34db76e7ae684aff2', 'step-0', 'd');
INSERT INTO public.requests VALUES ('4f922a737edad327f3c8', 'step-0', 'd');
INSERT INTO public.requests VALUES ('4f922a737edad327f3c8', 'step-1', 'd');
INSERT INTO public.requests VALUES ('4f922a737edad327f3c8', 'step-2', 'd');
INSERT INTO public.requests VALUES ('4f922a737edad327f3c8', 'step-3', 'd');
INSERT INTO public.requests VALUES ('4f922a737edad327f3c8', 'step-4', 'd');
INSERT INTO public.settings VALUES ('43dae94fe5ccb57b17ec', 'language', '"ru"');
INSERT INTO public.settings VALUES ('43dae94fe5ccb57b17ec', 'felt', '"wine"');
INSERT INTO public.settings VALUES ('43dae94fe5ccb57b17ec', 'left_handed', 'true');
INSERT INTO public.settings VALUES ('0d76d481ce28a4caf383', 'theme', '"dark"');
INSERT INTO public.site VALUES ('fada66e5');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT pk_games PRIMARY KEY (id);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT pk_keys PRIMARY KEY (hash);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT pk_players PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT pk_requests PRIMARY KEY (game_id, id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT pk_settings PRIMARY KEY (player_id, name);
ALTER TABLE ONLY public.site
    ADD CONSTRAINT pk_site PRIMARY KEY (id);
CREATE INDEX ix_games_player_id_game_visited_at ON public.games USING btree (player_id, game, visited_at);
CREATE INDEX ix_games_player_id_number ON public.games USING btree (player_id, number);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON public.games USING btree (player_id, request_id);
CREATE INDEX ix_keys_player_id ON public.keys USING btree (player_id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT fk_keys_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT fk_requests_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT fk_settings_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
