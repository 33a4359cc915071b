import { showOutbox } from "./outbox/notice.js";
import { keepSending } from "./outbox/sender.js";
import { keepOfflineCopy } from "./shell/offline-copy.js";
import { startRouter } from "./shell/router.js";

showOutbox(document.getElementById("outbox"));
await startRouter();
keepSending();
keepOfflineCopy();
