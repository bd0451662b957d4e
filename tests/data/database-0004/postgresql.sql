CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.former_ids (
    sync_id text NOT NULL,
    reason text NOT NULL,
    player_id text
);
CREATE TABLE public.games (
    player_id text NOT NULL,
    id text NOT NULL,
    change bigint NOT NULL,
    deleted boolean NOT NULL,
    request_id text,
    meta_size integer NOT NULL,
    size integer NOT NULL,
    checksum bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE public.keys (
    hash text NOT NULL,
    player_id text NOT NULL,
    kind text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    expires_at timestamp without time zone,
    game_id text
);
CREATE TABLE public.metas (
    player_id text NOT NULL,
    game_id text NOT NULL,
    meta text NOT NULL
);
CREATE TABLE public.players (
    id text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    sync_id text DEFAULT ''::text NOT NULL,
    skipped text DEFAULT ''::text NOT NULL,
    last_change bigint DEFAULT '0'::bigint NOT NULL,
    last_order bigint DEFAULT '0'::bigint NOT NULL,
    clock_lead bigint DEFAULT '0'::bigint NOT NULL,
    bytes_used bigint DEFAULT '0'::bigint NOT NULL,
    overdraft bigint DEFAULT '0'::bigint NOT NULL,
    visited_at timestamp without time zone
);
CREATE TABLE public.requests (
    player_id text NOT NULL,
    game_id text NOT NULL,
    recent bytea NOT NULL
);
CREATE TABLE public.settings (
    player_id text NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.site (
    id text NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0004');
INSERT INTO public.former_ids VALUES ('e8040efba09268186f5f', 'deleted', NULL);
INSERT INTO public.former_ids VALUES ('233fd331a6dde091b5c1', 'joined', 'd8de29af3e70b5b5d895');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', '9a88cd48db5d77048706', 1798556960257049, false, NULL, 0, 346, 630355033, '{"id":"9a88cd48db5d77048706","game":"harp","rules":{"groups":"king","redeals":3},"number":"617","layout":null,"origin":"deal","fork_of":null,"created_at":1798549140000,"began":null,"help":{},"lines":[{"steps":{"0":1},"moves":"","cursor":0,"joined":[],"undos":0,"elapsed_ms":0,"at":1798549200000,"order":1798549200000,"dead_end":null,"won":null}]}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', 'adea4c7b22047d97501f', 1798556960257119, false, NULL, 0, 624, 3686671975, '{"id":"adea4c7b22047d97501f","game":"harp","rules":{"groups":"king","redeals":3},"number":"617","layout":null,"origin":"restart","fork_of":null,"created_at":1798549141000,"began":{"at":1798549141000,"order":1798549141000},"help":{"hint":1798549200500,"solver":1798549201500},"lines":[{"steps":{"0":1,"99d56ba5":1},"moves":"2-f 6-f d","cursor":2,"joined":[1],"undos":1,"elapsed_ms":600000,"at":1798549201000,"order":1798549201000,"dead_end":null,"won":null},{"steps":{"0":1,"cee7fc25":1},"moves":"d d","cursor":2,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549202000,"order":1798549202000,"dead_end":null,"won":null}]}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', 'cc4c2c29a7c92802a85b', 1798556960257140, false, NULL, 0, 818, 2057309012, '{"id":"cc4c2c29a7c92802a85b","game":"fate","rules":{"suits":4,"empty_deal":true,"collect":"auto"},"number":"2800","layout":null,"origin":"deal","fork_of":null,"created_at":1798549143000,"began":{"at":1798549143000,"order":1798549143000},"help":{},"lines":[{"steps":{"0":1,"80c8ac7e":1},"moves":"1-4 2-5 2-4 6-1 3-1 4-2x3 5-2x2 7-1 3-1 7-3 d 1-5 1-6 1-5 6-1x2 d 5-3 2-7 4-2 1-4 1-2x3 1-3x2 4-7x2 5-4x3 4-5x4 1-4 5-1x4 4-7x2 6-4 6-7 5-7 d 7-2 1-7 1-4x4 2-1x2 d 1-2x3 4-1 4-1x4 3-1 3-5 7-3 7-6x2 2-6x4 1-7x6 5-1 d 7-1x11 7-5 1-7x12 3-1 4-7 4-1 2-4 2-7x5 2-1x2 4-2 2-4x4 5-2 4-5x4 7-1x7 7-2 3-4x5 3-4 4-3x6 5-4x5 5-3 5-4 6-4x7 3-6x9 6-2x10 1-6x12","cursor":73,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549203000,"order":1798549203000,"dead_end":null,"won":{"day":"2026-12-29","move_count":73,"replayable":true}}]}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', '7b553fd349759742029a', 1798556960257157, false, NULL, 0, 423, 2453491071, '{"id":"7b553fd349759742029a","game":"fate","rules":{"suits":4,"empty_deal":true,"collect":"auto"},"number":"6","layout":null,"origin":"deal","fork_of":null,"created_at":1798549144000,"began":{"at":1798549144000,"order":1798549144000},"help":{},"lines":[{"steps":{"0":1,"08248cc4":1},"moves":"d d d d d","cursor":4,"joined":[],"undos":1,"elapsed_ms":600000,"at":1798549204000,"order":1798549204000,"dead_end":5,"won":null}]}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', 'a366003414675186b234', 1798556960257174, false, NULL, 0, 961, 1755538685, '{"id":"a366003414675186b234","game":"harp","rules":{"groups":"king","redeals":1},"number":null,"layout":{"columns":[["9H"],["3C","9H"],["8C","4S","AD"],["3S","4C","TH","AD"],["8C","KH","6H","JH","4D"],["9C","JD","JC","8H","JC","QD"],["9D","TC","QS","JS","KC","TC","7S"],["JD","5C","3D","5D","6S","KC","QS","7C"],["2D","2S","2C","6S","5C","QC","5D","TS","JH"]],"stock":["4H","9D","8D","4S","9S","2D","7H","6H","QD","4H","QH","4D","7C","KS","AH","5H","AC","KH","AC","2H","TD","AS","8D","6C","QC","6C","9C","2S","2C","6D","7S","2H","KS","7H","TD","QH","3D","3H","8S","5S","KD","7D","5S","AS","4C","7D","8H","5H","8S","AH","TS","JS","3C","9S","3H","3S","TH","6D","KD"]},"origin":"import","fork_of":null,"created_at":1798549145000,"began":{"at":1798549145000,"order":1798549145000},"help":{},"lines":[{"steps":{"0":1,"0452db39":1},"moves":"d","cursor":1,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549205000,"order":1798549205000,"dead_end":null,"won":null}]}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', 'fbfaec22615903ea6da1', 1798556960257189, false, NULL, 0, 500, 2977230057, '{"id":"fbfaec22615903ea6da1","game":"fate","rules":{"suits":1,"empty_deal":true,"collect":"auto"},"number":"99999999999999999999","layout":null,"origin":"fork","fork_of":"a-game-of-the-first-release","created_at":1798549146000,"began":{"at":1798549146000,"order":1798549146000},"help":{},"lines":[{"steps":{"r99993":130},"moves":"d","cursor":1,"joined":[],"undos":0,"elapsed_ms":600000,"at":1798549206000,"order":1798549206000,"dead_end":null,"won":{"day":null,"move_count":120,"replayable":false}}]}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', '0d0e0f00000000000000', 1798556960257203, true, NULL, 0, 44, 3892940942, '{"id":"0d0e0f00000000000000","deleted":true}');
INSERT INTO public.games VALUES ('d8de29af3e70b5b5d895', '0382d4e442c302518837', 1798556960388237, false, 'deal', 17, 400, 242902378, '{"id":"0382d4e442c302518837","game":"harp","rules":{"groups":"king","redeals":3},"number":"617","layout":null,"origin":"deal","fork_of":null,"created_at":1798556960365,"began":{"at":1798556960387,"order":1798556960387},"help":{},"lines":[{"steps":{"0":1,"f93b8854d1":1},"moves":"d","cursor":1,"joined":[],"undos":0,"elapsed_ms":0,"at":1798556960387,"order":1798556960387,"dead_end":null,"won":null}]}');
INSERT INTO public.keys VALUES ('2a3bb1aaef9d9c7cc1f034a9150f70f7c5371a66682957b45aba876a4a2b4d43', 'd8de29af3e70b5b5d895', 'device', '2026-12-29 15:09:20.20089', NULL, NULL);
INSERT INTO public.keys VALUES ('ef4f54562af8c498d586f6b6fdd0c41f34f04783ac3032e6cd984759ee8259d0', 'd8de29af3e70b5b5d895', 'used', '2026-12-29 15:09:20.291043', '2026-12-29 15:19:20.290929', NULL);
INSERT INTO public.keys VALUES ('da2f34e0648c6bea50fa51e6a6a1a7164558ed4689003c4b469b65cea86611ad', 'd8de29af3e70b5b5d895', 'device', '2026-12-29 15:09:20.324115', NULL, NULL);
INSERT INTO public.metas VALUES ('d8de29af3e70b5b5d895', '0382d4e442c302518837', '{"note":"\u0451"}');
INSERT INTO public.players VALUES ('d8de29af3e70b5b5d895', '2026-12-29 15:09:20.200417', 'ab9788f529b8d84806ea', '0-1798556960257049', 1798556960388237, 1798556960387, 0, 5745, 0, '2026-12-29 15:09:20.388292');
INSERT INTO public.requests VALUES ('d8de29af3e70b5b5d895', '0382d4e442c302518837', '\xc13958ce98fca837');
INSERT INTO public.settings VALUES ('d8de29af3e70b5b5d895', 'felt', '"wine"');
INSERT INTO public.settings VALUES ('d8de29af3e70b5b5d895', 'figures_from', '1798549202500');
INSERT INTO public.site VALUES ('90802e7c');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.former_ids
    ADD CONSTRAINT pk_former_ids PRIMARY KEY (sync_id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT pk_games PRIMARY KEY (player_id, id);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT pk_keys PRIMARY KEY (hash);
ALTER TABLE ONLY public.metas
    ADD CONSTRAINT pk_metas PRIMARY KEY (player_id, game_id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT pk_players PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT pk_requests PRIMARY KEY (player_id, game_id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT pk_settings PRIMARY KEY (player_id, name);
ALTER TABLE ONLY public.site
    ADD CONSTRAINT pk_site PRIMARY KEY (id);
CREATE INDEX ix_players_sync_id ON public.players USING btree (sync_id);
CREATE INDEX ix_former_ids_player_id ON public.former_ids USING btree (player_id);
CREATE INDEX ix_games_player_id_change ON public.games USING btree (player_id, change);
CREATE UNIQUE INDEX ix_games_player_id_request_id ON public.games USING btree (player_id, request_id) WHERE (request_id IS NOT NULL);
CREATE INDEX ix_keys_player_id ON public.keys USING btree (player_id);
ALTER TABLE ONLY public.former_ids
    ADD CONSTRAINT fk_former_ids_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.games
    ADD CONSTRAINT fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT fk_keys_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.metas
    ADD CONSTRAINT fk_metas_player_id FOREIGN KEY (player_id, game_id) REFERENCES public.games(player_id, id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT fk_requests_player_id FOREIGN KEY (player_id, game_id) REFERENCES public.games(player_id, id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT fk_settings_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
