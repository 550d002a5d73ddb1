// Starts the page.

import { setUpAddress } from "./address";
import { setUpAnswer } from "./answer";
import { byId, onClick } from "./dom";
import { clerk } from "./engine";
import { listMistakes, setUpGallery } from "./gallery";
import { setUpInput } from "./input";
import { listExamples, setUpMaker } from "./maker";
import { setUpModes } from "./modes/tabs";
import { setText, study } from "./session";
import { setUpSharing } from "./share";
import { run } from "./tasks";
import { setUpTheme } from "./theme";
import { language, switchLanguage, useWords } from "./words";

async function translate(): Promise<void> {
  useWords(await clerk.ask("words", {}));
  byId("language").lang = language() === "ko" ? "en" : "ko";
  await Promise.all([listExamples(), listMistakes()]);
}

async function start(): Promise<void> {
  setUpTheme();
  const [example] = await Promise.all([clerk.ask("example", { name: "board" }), translate()]);
  setUpInput();
  setUpAnswer();
  setUpModes();
  setUpMaker();
  setUpSharing();
  setUpGallery();
  onClick("language", () => {
    switchLanguage();
    run(translate().then(study));
  });
  if (!setUpAddress()) setText(example, "link");
  byId("unsupported").remove();
  byId("page").hidden = false;
}

void start();
