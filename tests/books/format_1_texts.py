"""Texts that the first release stored, from tests/compatibility/format_1. They are never edited."""

OPENER_WITH_CHIPS = (
    '{"actor":"supervisor","at":"2026-08-01T01:00:00Z","body":{"chips":{"100.00":100,"1000.00":90},'
    '"name":"swing","opener":"100000.00"},"booked_day":"2026-07-31",'
    '"fingerprint":"a796bf760daec9b556bc81c006546d1d74ae9304ed7736e1c863d3ddedfe4eb3","flags":["late"],'
    '"format":1,"gaming_day":"2026-07-31","key":"a3c4d15a12964a6387ad1d9d0265e177","kind":"opener","part":0,'
    '"postings":[{"account":"tray","amount":"100000.00"},{"account":"cage","amount":"-100000.00"}],'
    '"previous":"8631ffa1a5016f07a6141e59ef5287f1d409f6c9c28d28cff9acbbd0e9615611",'
    '"recorded_at":"2026-12-25T05:30:50.820808Z","rules_version":1,"seq":2,"shift":1,'
    '"shift_change":{"booked_day":"2026-07-31","figures":{"cagnotte_counted":"0.00","closer":"0.00",'
    '"counted_win":"0.00","credits":"0.00","drop":"0.00","fills":"0.00","opener":"100000.00","over_short":"0.00",'
    '"uncounted_shifts":1},"prior_period":false},"shoe":null,"table":"BAC-1","tzdata":"2026f"}'
)

HAND = (
    '{"actor":"terminal","at":"2026-08-01T02:00:00Z","body":{"banker":{"cards":["7D","QC"],"count":2,"total":7},'
    '"dealer":"D17","natural":false,"number":1,"outcome":"banker","player":{"cards":["4H","KS","2C"],"count":3,'
    '"total":6},"wagers":[{"action":"2000.00","amount":"2000.00","bet":"banker","commission":"100.00",'
    '"commission_method":"tab","net":"1900.00","paid":null,"patron":"张伟","payout":"2000.00","result":"win",'
    '"seat":3,"winnings":"2000.00"},{"action":"8.20","amount":"8.20","bet":"banker","commission":"0.41",'
    '"commission_method":"tab","net":"7.79","paid":null,"patron":null,"payout":"8.20","result":"win","seat":4,'
    '"winnings":"8.20"},{"action":"50.00","amount":"50.00","bet":"player","commission":"0.00",'
    '"commission_method":"tab","net":"-50.00","paid":"0.00","patron":"P1","payout":"-50.00","result":"lose",'
    '"seat":null,"winnings":"0.00"},{"action":"100.00","amount":"100.00","bet":"banker","commission":"5.00",'
    '"commission_method":"pay","net":"95.00","paid":null,"patron":"P2","payout":"100.00","result":"win",'
    '"seat":null,"winnings":"100.00"}],"win":"-1952.79"},"booked_day":"2026-07-31",'
    '"fingerprint":"45f4d6d9346baefeb37233948569496358b4d1c08fec059768f8f2e641cc5fae","flags":["late","mispay",'
    '"over_max","under_min"],"format":1,"gaming_day":"2026-07-31","key":"48e322eba48f48f99abcc18023962a9b",'
    '"kind":"hand","part":0,"postings":[{"account":"tray","amount":"-2103.20"},{"account":"gaming_win",'
    '"amount":"2058.20"},{"account":"commission","amount":"-105.41"},{"account":"tab","amount":"100.00",'
    '"patron":"张伟"},{"account":"tab","amount":"0.41","seat":4},{"account":"mispays","amount":"50.00"}],'
    '"previous":"c0278289536994827037a4e618827c85c34011b036f7585e363b6afc45e8f98b",'
    '"recorded_at":"2026-12-25T05:30:50.993600Z","rules_version":1,"seq":12,"shift":1,"shoe":1,"table":"BAC-1",'
    '"tzdata":"2026f"}'
)

VOID = (
    '{"actor":"supervisor","at":"2026-08-01T02:04:00Z","body":{"original":{"banker":{"cards":[],"count":2,'
    '"total":3},"dealer":null,"kind":"hand","natural":true,"number":5,"outcome":"player","player":{"cards":[],'
    '"count":2,"total":9},"wagers":[{"action":"70.00","amount":"70.00","bet":"banker","commission":"0.00",'
    '"commission_method":"tab","net":"-70.00","paid":null,"patron":"P1","payout":"-70.00","result":"lose",'
    '"seat":null,"winnings":"0.00"}],"win":"70.00"},"reason":"A mistake","replaced":true},'
    '"booked_day":"2026-07-31","fingerprint":"fdb5c755044e4646e4b1b98edb7914c27c56d96b366bda1c19f9f6dc82250be7",'
    '"flags":["late","void"],"format":1,"gaming_day":"2026-07-31","key":"dada1853b6c54a399cbe5c4ec3e011e1",'
    '"kind":"void","part":0,"postings":[{"account":"tray","amount":"-70.00"},{"account":"gaming_win",'
    '"amount":"70.00"}],"previous":"11684c6d70d682205108a0e97ce84a60e75b7ac8b80fb5d5abdef3fbd8b343fb",'
    '"recorded_at":"2026-12-25T05:30:51.091379Z","rules_version":1,"seq":17,"shift":1,"shoe":1,"table":"BAC-1",'
    '"tzdata":"2026f","voids":16}'
)

BANKED_HAND = (
    '{"actor":"terminal","at":"2026-08-01T03:02:00Z","body":{"bank":{"amount":"1950.00","patron":"P1","seat":1},'
    '"bank_before":{"amount":"1000.00","patron":"P1","seat":1},"bank_change":"950.00",'
    '"bank_state":{"banco_runs":[{"losses":1,"patron":"P2","seat":2}],"bank":{"amount":"1950.00","patron":"P1",'
    '"seat":1},"hands":1,"next_seat":2,"seats":[1,2],"unlimited":false},"banker":{"cards":["7D","QC"],"count":2,'
    '"total":7},"cagnotte":"50.00","dealer":null,"follows":{"at":"2026-08-01T03:01:00Z","seq":3,"shoe":null,'
    '"state":{"banco_runs":[],"bank":{"amount":"1000.00","patron":"P1","seat":1},"hands":0,"next_seat":2,'
    '"seats":[1],"unlimited":false}},"holders":[{"patron":"P2","seat":2,"tableau":null}],"natural":false,'
    '"number":1,"outcome":"banker","player":{"cards":["4H","KS","2C"],"count":3,"total":6},"top_up":"0.00",'
    '"wagers":[{"action":"1000.00","amount":"1000.00","banco":true,"bet":null,"net":"-1000.00","patron":"P2",'
    '"payout":"-1000.00","result":"lose","seat":2,"winnings":"0.00"}],"win":"0.00","withdrawn":"0.00"},'
    '"booked_day":"2026-07-31","fingerprint":"46694746c5d59fdd5357a47d776a50f9953a220a89e8b5a0fb1a69a70e2df613",'
    '"flags":["late"],"format":1,"gaming_day":"2026-07-31","key":"1d89d4eabe5645cebcf8fe42e2febc45",'
    '"kind":"hand","part":0,"postings":[{"account":"cagnotte_box","amount":"50.00"},{"account":"cagnotte",'
    '"amount":"-50.00"}],"previous":"fb018d4e6121f036d2929a6797e2a20e5bc2e9b86962e9c514d2de7626b8503a",'
    '"recorded_at":"2026-12-25T05:30:51.441003Z","rules_version":1,"seq":4,"shift":1,"shoe":1,"table":"CHEMIN-1",'
    '"tzdata":"2026f"}'
)

REVISION = (
    '{"built_at":"2026-12-25T05:30:51.656136Z","day":"2026-08-02","format":1,"property":"lv","revision":1,'
    '"tables":[{"books":{"bets":{},"figures":{"commission_outstanding":"0.41",'
    '"counted":{"cagnotte_counted":"0.00","closer":"0.00","counted_win":"0.00","credits":"0.00","drop":"0.00",'
    '"fills":"0.00","opener":"0.00","over_short":"0.00","uncounted_shifts":0},"play":{"cagnotte":"0.00",'
    '"commission_charged":"0.00","commission_collected":"0.00","commission_forgiven":"0.00","gross_win":"0.00",'
    '"handle":"0.00","hands":0,"mispaid":"0.00","pushed":"0.00","pushes":0,"ties":0,"variance":"0","voids":0,'
    '"wagers":0},"theoretical_win":"0.00"},"patrons":{},"prior_period":null,"shifts":{}},'
    '"currency":{"code":"USD","digits":2},"game":"punto_banco",'
    '"hash":"d8a81de0e10c15e5538c6948d26ec26b3cf72754c1477b2c5bc50eb5375b2202","seq":35,"table":"BAC-1"},'
    '{"books":null,"currency":{"code":"EUR","digits":2},"game":"baccarat_banque",'
    '"hash":"3dd0e5cba71b6135e1c249fd4bd7c7d495db2c16b1a5e048de7a56767c838040","seq":5,"table":"BANQUE-1"},'
    '{"books":null,"currency":{"code":"EUR","digits":2},"game":"chemin_de_fer",'
    '"hash":"53fddd29a6edf165060f4d8a47c59e06317556a7094eb33a1d6916fea97652fd","seq":12,"table":"CHEMIN-1"},'
    '{"books":null,"currency":{"code":"JPY","digits":0},"game":"mini_baccarat",'
    '"hash":"083ac6e82c4f5d83728b24dcc9ea43391c79cb0e5e79528a7391715271357e77","seq":3,"table":"MINI-1"}]}'
)

LOCK = (
    '{"locked_at":"2026-12-25T05:30:51.796083Z","locked_by":"finance","period":"2026-07","property":"lv",'
    '"through":"2026-07-31"}'
)

SEAL_OF_THE_LOCK = (
    '{"format":1,"key_id":"c9304d3ddd83df5c","number":7,'
    '"previous":"f08a78b080f253cc7fbb1e0de5f1f7951ed5cebf7011c2efffcbbfa0bc123eeb","property":"lv",'
    '"report":"45b0c7687cccc2ccf015d542087faaf969125a2064c072fd32e6abab026b7e08",'
    '"sealed_at":"2026-12-25T05:30:51.799332Z","subject":{"period":"2026-07"},'
    '"tables":[{"hash":"02cef24f49f3248cbe51c54a6fab1afc29914c7b82f2ce3e69893926b1aca631","seq":37,'
    '"table":"BAC-1"},{"hash":"fcf9d20bd11ef6a35dca4f6fbe8b06dc2bb84398661744284767ca1a90bba906","seq":6,'
    '"table":"BANQUE-1"},{"hash":"731a21ef72b429394c2ba06f6b0624b5370ad1aed52ceb1d08209b8f38722b51","seq":13,'
    '"table":"CHEMIN-1"},{"hash":"8cb31342b81acc63fa21dfd855e1af7465a51c4896a97b00201ec45aca11142a","seq":4,'
    '"table":"MINI-1"}]}'
)
