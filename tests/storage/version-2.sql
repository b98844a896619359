PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE records (id TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "records" VALUES('19d44b174fb5c11c','{"format":"kabal_widget game","version":2,"deal":1,"start":{"game":"klondike","turn":1,"redeal":"same","rules":{"passes":1},"columns":[["QH"],["7H","TS"],["5D","9S","5C"],["JC","KC","KH","4C"],["9H","KD","QC","KS","3C"],["2D","5H","AD","2S","QD","AH"],["JD","7C","5S","3H","9D","JS","AS"]],"face_down":[0,1,2,3,4,5,6],"stock":["4H","AC","4D","7S","3S","TD","4S","TH","8H","2C","JH","7D","6D","8S","8D","QS","6C","3D","8C","TC","6S","9C","2H","6H"],"waste":[],"passes_used":1,"foundations":{"C":0,"D":0,"H":0,"S":0}},"actions":["draw"],"played":1}');
CREATE TABLE results (
            id TEXT PRIMARY KEY, mode TEXT NOT NULL, day TEXT, ended TEXT NOT NULL,
            deal TEXT, redeal TEXT, won INTEGER NOT NULL, moves INTEGER NOT NULL,
            seconds REAL NOT NULL, score INTEGER, aids TEXT NOT NULL);
INSERT INTO "results" VALUES('19d44b174fb5c11c','{"game":"klondike","passes":1}',NULL,'2026-12-31T09:34:59+00:00','1','same',0,1,0.0,0,'');
CREATE TABLE saved_games (
            id TEXT PRIMARY KEY, mode TEXT NOT NULL, day TEXT, saved TEXT NOT NULL,
            seconds REAL NOT NULL, aids TEXT NOT NULL, stage TEXT NOT NULL,
            record TEXT NOT NULL);
INSERT INTO "saved_games" VALUES('d35ae99d5d01f60c','{"game":"klondike","passes":1}',NULL,'2026-12-31T09:34:59+00:00',0.0,'','begun','{"format":"kabal_widget game","version":2,"deal":2,"start":{"game":"klondike","turn":1,"redeal":"same","rules":{"passes":1},"columns":[["7C"],["2C","KS"],["4C","JS","9D"],["3C","JD","2D","7S"],["KC","4D","6D","JC","QH"],["QC","5C","QS","TD","6C","5D"],["QD","KD","6H","9C","8C","8S","4S"]],"face_down":[0,1,2,3,4,5,6],"stock":["6S","4H","AC","8H","AH","9S","TC","2S","3S","TS","9H","2H","3H","AD","7H","3D","5H","8D","KH","7D","AS","5S","TH","JH"],"waste":[],"passes_used":1,"foundations":{"C":0,"D":0,"H":0,"S":0}},"actions":["draw","draw"],"played":2}');
INSERT INTO "saved_games" VALUES('7f91b8395a80dce8','{"columns":[1,1,1,1],"empty":"reserve","first":"dealt","move":"run","name":{"en":"Short Canfield","nb":"Kort Canfield"},"ranks":7,"reserve":7,"turn":3}',NULL,'2026-12-31T09:34:59+00:00',0.0,'','begun','{"format":"kabal_widget game","version":2,"deal":3,"start":{"game":"patience","rules":{"name":{"en":"Short Canfield","nb":"Kort Canfield"},"ranks":7,"columns":[1,1,1,1],"move":"run","empty":"reserve","reserve":7,"turn":3,"first":"dealt"},"columns":[["2D"],["7H"],["6S"],["4D"]],"reserve":["7D","5D","6H","7C","AD","4H","AS"],"stock":["6D","3D","6C","2S","3C","7S","3S","2C","3H","4C","AH","2H","5H","4S","5S","5C"],"waste":[],"foundations":{"C":1,"D":0,"H":0,"S":0},"lowest":"A"},"actions":["draw"],"played":1}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('mode','"{\"columns\":[1,1,1,1],\"empty\":\"reserve\",\"first\":\"dealt\",\"move\":\"run\",\"name\":{\"en\":\"Short Canfield\",\"nb\":\"Kort Canfield\"},\"ranks\":7,\"reserve\":7,\"turn\":3}"');
INSERT INTO "settings" VALUES('{"game":"klondike","passes":1}.passed_over','"824835"');
INSERT INTO "settings" VALUES('{"columns":[1,1,1,1],"empty":"reserve","first":"dealt","move":"run","name":{"en":"Short Canfield","nb":"Kort Canfield"},"ranks":7,"reserve":7,"turn":3}.passed_over','"107364"');
CREATE INDEX saved_games_by_mode ON saved_games (mode, day);
COMMIT;
