// One reply can turn several new cards. Each then shows for a moment, on a stand-in above the waste.
import { moveMs } from "../board/glide.js";
import { copyFace, pileNamed, restingPoint } from "../board/markup.js";
import { all, one } from "../dom.js";

const GLIMPSE_MS = 90; // Less than a quick hand takes between clicks, so no card falls behind.
const MOST_GLIMPSES = 3;

/** @param {HTMLElement} board @param {string} pile */
const orderOf = (board, pile) => pileNamed(board, pile).dataset.order?.split(" ").filter(Boolean) ?? [];

/** @param {Board} board */
export function riffleNewCards(board) {
  board.watch((reply) => {
    const face = all(board.element, "[data-pile=waste] > :not(.down)").at(-1);
    if (!reply || reply.played.length < 2 || !face || !moveMs()) return;
    const seen = [...orderOf(reply.before, "stock"), ...orderOf(reply.before, "waste")];
    const size = Number(one(board.element, ".piles").dataset.draw);
    const turned = orderOf(board.confirmed(), "waste").filter((code) => !seen.includes(code));
    const covered = turned.slice(0, -1).filter((_, index) => index % size === size - 1);
    if (!covered.length) return;

    const scene = document.body.appendChild(document.createElement("div"));
    const { x, y } = restingPoint(face);
    scene.className = "finale";
    scene.ariaHidden = "true";
    scene.style.setProperty("--card-width", `${face.offsetWidth}px`);
    covered.slice(-MOST_GLIMPSES).forEach((code, index) => {
      const standIn = copyFace(face, code);
      standIn.style.translate = `${x}px ${y}px`;
      scene.prepend(standIn);
      setTimeout(() => (scene.children.length > 1 ? standIn : scene).remove(), (index + 1) * GLIMPSE_MS);
    });
  });
}
