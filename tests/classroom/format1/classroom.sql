BEGIN TRANSACTION;
CREATE TABLE attempts (number INTEGER PRIMARY KEY, id BLOB NOT NULL UNIQUE, learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE, inherited INTEGER NOT NULL, lesson TEXT NOT NULL, sign TEXT NOT NULL, verdict TEXT NOT NULL, read_as TEXT NOT NULL, time REAL NOT NULL);
INSERT INTO "attempts" VALUES(1,X'9B4E18896CEC9F7E98FF1B8E92846C8F',1,0,'Fists','A','wrong','S',0.0);
INSERT INTO "attempts" VALUES(2,X'27A470DC5A0BA486E120B96D2F61F594',1,0,'Fists','A','right','A',0.0);
CREATE TABLE desks (number INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE, name TEXT NOT NULL, status BLOB NOT NULL, inherited INTEGER NOT NULL, seq INTEGER NOT NULL DEFAULT 0, id TEXT);
INSERT INTO "desks" VALUES(1,X'8A83665F3798727F14F92AD0E6C99FDAB08EE731D6CD644C131223FD2F4FED2A','Window',X'7B22686F7374223A22656467657369676E222C2274616B656E223A7B226664363433666330303163393838363564343439393566663838393233356233223A22227D2C2272656675736564223A7B7D7D',0,2,'27a470dc5a0ba486e120b96d2f61f594');
CREATE TABLE learners (number INTEGER PRIMARY KEY AUTOINCREMENT, desk INTEGER NOT NULL REFERENCES desks ON DELETE CASCADE, id TEXT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, UNIQUE (desk, id));
INSERT INTO "learners" VALUES(1,1,'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',2);
CREATE TABLE misses (lesson TEXT NOT NULL COLLATE NOCASE, learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE, sign TEXT NOT NULL, read_as TEXT NOT NULL, times INTEGER NOT NULL, PRIMARY KEY (lesson, sign, read_as, learner)) WITHOUT ROWID;
INSERT INTO "misses" VALUES('Fists',1,'A','S',1);
CREATE TABLE names (learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "names" VALUES(1,'Sam');
CREATE TABLE parcels (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, key TEXT NOT NULL UNIQUE, title TEXT NOT NULL, signs BLOB NOT NULL, payload BLOB NOT NULL);
INSERT INTO "parcels" VALUES(1,'fd643fc001c98865d44995ff889235b3','fists','Fists',X'5B2241225D',X'82A6666F726D617401A76D65737361676582A66C6573736F6E82A57469746C65A54669737473A56974656D739182A47369676EA141A46E6F7465A0A47061636BC400');
CREATE TABLE standings (lesson TEXT NOT NULL COLLATE NOCASE, learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE, sign TEXT NOT NULL, tries INTEGER NOT NULL, rights INTEGER NOT NULL, recent TEXT NOT NULL, unseen INTEGER NOT NULL, PRIMARY KEY (lesson, learner, sign)) WITHOUT ROWID;
INSERT INTO "standings" VALUES('Fists',1,'A',2,1,'01',0);
CREATE TABLE to_delete (desk INTEGER NOT NULL REFERENCES desks ON DELETE CASCADE, id TEXT NOT NULL, PRIMARY KEY (desk, id)) WITHOUT ROWID;
CREATE INDEX attempts_by_learner ON attempts (learner);
CREATE INDEX standings_by_learner ON standings (learner);
CREATE INDEX misses_by_learner ON misses (learner);
CREATE TRIGGER add_up AFTER INSERT ON attempts BEGIN
        UPDATE learners SET attempts = attempts + 1 WHERE number = new.learner;
        INSERT INTO standings VALUES (new.lesson, new.learner, new.sign,
            new.verdict != 'unseen', new.verdict = 'right',
            iif(new.verdict = 'unseen', '', new.verdict = 'right'), new.verdict = 'unseen')
            ON CONFLICT DO UPDATE SET tries = tries + excluded.tries,
            rights = rights + excluded.rights, unseen = unseen + excluded.unseen,
            recent = substr(recent || excluded.recent, -5);
        INSERT INTO misses SELECT new.lesson, new.learner, new.sign, new.read_as, 1
            WHERE new.verdict = 'wrong' ON CONFLICT DO UPDATE SET times = times + 1;
    END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('desks',1);
INSERT INTO "sqlite_sequence" VALUES('learners',1);
COMMIT;
PRAGMA user_version = 1;
