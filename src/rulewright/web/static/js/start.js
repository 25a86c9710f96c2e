// The start page: each offer opens a game, and then the table.

import { post } from "./api.js";
import { byId, once } from "./dom.js";

async function open(source) {
  try {
    await post("open", { source });
    location.assign("/");
  } catch (error) {
    byId("problem").textContent = error.message;
    byId("problem").scrollIntoView({ block: "center" });
  }
}

for (const offer of document.querySelectorAll("[data-source]")) {
  offer.addEventListener(
    "click",
    once(() => open(offer.dataset.source)),
  );
}

byId("file").addEventListener("submit", (event) => {
  event.preventDefault();
  open(event.target.elements.source.value);
});
