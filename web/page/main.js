// Joins the game to the page, and runs its frames.

import { loadGame } from "./game.js";
import { connectGamepads, connectKeyboard, connectPointer } from "./input.js";
import { connectPicture } from "./picture.js";
import { SAMPLE_RATE, connectSound } from "./sound.js";
import { connectTouch } from "./touch.js";

/** One byte past the largest file that the game opens, so that it refuses the file itself. */
const MOST_BYTES = (64 << 20) + 1;

const status = document.querySelector("#status");

function fail(error) {
  status.textContent = `Treadlock stopped: ${error.message}`;
  status.hidden = false;
  throw error;
}

function connectDrop(game) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) game.open(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
  });
}

function run(game) {
  game.start(SAMPLE_RATE);
  const canvas = document.querySelector("canvas");
  connectKeyboard(game);
  connectPointer(game, canvas);
  connectTouch(game, document.querySelector("#touch"));
  connectDrop(game);
  const show = connectPicture(game, canvas);
  const steps = [connectGamepads(game), show, connectSound(game)];

  addEventListener("focus", () => game.focus(true));
  addEventListener("blur", () => {
    game.focus(false);
    // A hidden page gets no frames, so the pause must happen now.
    show();
  });
  addEventListener("pagehide", () => game.leave());

  requestAnimationFrame(function frame() {
    try {
      steps.forEach((step) => step());
    } catch (error) {
      fail(error);
    }
    requestAnimationFrame(frame);
  });
  window.treadlock = { verify: game.verify };
  status.hidden = true;
}

loadGame("treadlock.wasm").then(run).catch(fail);
