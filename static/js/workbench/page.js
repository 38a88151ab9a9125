// A curator's form is sent once. A second copy would do no harm, but the page would show its
// report, that nothing was left to do, in place of the first one's.
import { all } from "../dom.js";

const DOUBLE_CLICK_MS = 2000;

for (const form of all(document, ".workbench-form")) {
  let sentAt = Number.NEGATIVE_INFINITY;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}
