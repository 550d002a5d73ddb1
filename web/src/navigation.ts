// The links to the four views.

import { all } from "./dom";
import { goTo } from "./keeping";
import { VIEWS } from "./views";

export function setUpNavigation(): void {
  for (const link of all("nav [data-view]")) {
    link.addEventListener("click", (event) => {
      const view = VIEWS.find((it) => it === link.dataset.view);
      if (!view || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      goTo(view);
    });
  }
}
