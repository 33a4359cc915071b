import { showOutbox } from "./outbox/notice.js";
import { keepSending } from "./outbox/sender.js";
import { keepOfflineCopy } from "./shell/offline-copy.js";
import { startRouter } from "./shell/router.js";
import { followBooks } from "./table/device.js";

showOutbox(document.getElementById("outbox"));
followBooks();
await startRouter();
keepSending();
keepOfflineCopy();
