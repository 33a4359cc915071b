import { showOutbox } from "./outbox/notice.js";
import { keepSending } from "./outbox/sender.js";
import { keepOfflineCopy } from "./shell/offline-copy.js";
import { startRouter } from "./shell/router.js";
import { followTabs } from "./table/tabs.js";

showOutbox(document.getElementById("outbox"));
followTabs();
await startRouter();
keepSending();
keepOfflineCopy();
