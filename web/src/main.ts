// Starts the page.

import { setUpAddress } from "./address";
import { setUpAnswer } from "./answer";
import { byId, onClick } from "./dom";
import { clerk } from "./engine";
import { listMistakes, setUpGallery } from "./gallery";
import { setUpInput } from "./input";
import { listExamples, openExample, setUpMaker } from "./maker";
import { setUpModes } from "./modes/tabs";
import { study } from "./session";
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
  await translate();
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
  if (!setUpAddress()) await openExample("board");
  byId("unsupported").remove();
  byId("page").hidden = false;
}

void start();
