// The table page: one board, and all that stands around it.
import { createAnnouncer } from "../announcer.js";
import { mountBoard } from "../board/mount.js";
import { one } from "../dom.js";
import { previewSettings } from "../settings/form.js";
import { runClock } from "./clock.js";
import { listenForCommands } from "./commands.js";
import { closeDialogsOnBackdrop } from "./dialogs.js";
import { giveFeedback } from "./feedback.js";
import { createDealer } from "./new-deal.js";
import { createPlayout, isPlayingOut } from "./playout.js";
import { followPresence } from "./presence.js";
import { readRoutes } from "./routes.js";
import { offerSignIn } from "./signed-out.js";

const announcer = createAnnouncer();
const routes = readRoutes(one(document, "#routes"));
const board = mountBoard(one(document, "#board"), {
  announcer,
  postFor: (confirmed, action) => ({
    url: routes.act(confirmed),
    fields: { version: confirmed.dataset.version ?? "", action },
  }),
  isLocked: isPlayingOut,
  keysWorkAnywhere: true,
});

previewSettings();
closeDialogsOnBackdrop();
offerSignIn();
runClock(board);
listenForCommands(board, createDealer(board, routes), createPlayout(board), routes);
giveFeedback(board, announcer);
followPresence(board, routes);
announcer.say(board.confirmed().dataset.message ?? "");
