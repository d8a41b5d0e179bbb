-- Progress as the first format stores it. Never change this file.
BEGIN TRANSACTION;
CREATE TABLE attempts (seq INTEGER PRIMARY KEY, id TEXT NOT NULL, learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE, lesson TEXT NOT NULL, sign TEXT NOT NULL, verdict TEXT NOT NULL, read_as TEXT NOT NULL, time REAL NOT NULL);
INSERT INTO "attempts" VALUES(3,'b3fc495c8e9642308633f5fa16f28c14','fff9b3e382a940ed9aadec1bdce21d5a','Fists','A','wrong','S',1.79907135923285126685e+09);
INSERT INTO "attempts" VALUES(4,'be329b21166a4d12bd7ce6f9f2357d13','fff9b3e382a940ed9aadec1bdce21d5a','Fists','A','right','',1.7990713592529656887e+09);
CREATE TABLE deletions (seq INTEGER PRIMARY KEY, learner TEXT NOT NULL);
INSERT INTO "deletions" VALUES(5,'3465de6765464d04957c5b64823a0cb8');
CREATE TABLE learners (seq INTEGER NOT NULL UNIQUE, id TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
INSERT INTO "learners" VALUES(1,'fff9b3e382a940ed9aadec1bdce21d5a','Ana','ana');
CREATE TABLE log (id TEXT NOT NULL, seq INTEGER NOT NULL);
INSERT INTO "log" VALUES('7f1bb869b067f3a3ab0a017ef69ea4c3',5);
CREATE TABLE standings (learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE, sign TEXT NOT NULL, tries INTEGER NOT NULL, rights INTEGER NOT NULL, recent TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (learner, sign)) WITHOUT ROWID;
INSERT INTO "standings" VALUES('fff9b3e382a940ed9aadec1bdce21d5a','A',2,1,'01',4);
CREATE INDEX attempts_by_learner ON attempts (learner);
COMMIT;
PRAGMA user_version = 1;
