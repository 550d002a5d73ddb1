// Starts the page.

import { cancelSearch, setUpAnswer } from "./answer";
import { byId, onClick } from "./dom";
import { mainEngine } from "./engine";
import { listMistakes, setUpGallery } from "./gallery";
import { setUpInput } from "./input";
import { setUpJudge, stopJudging } from "./judge/card";
import { openSharedWork } from "./judge/shared-work";
import { setUpKeeping } from "./keeping";
import { listExamples, setUpMaker } from "./maker";
import { enter, setUpModes } from "./modes/tabs";
import { setUpNavigation } from "./navigation";
import { setUpSession } from "./session";
import { setUpSharing } from "./share";
import { run } from "./tasks";
import { setUpTheme } from "./theme";
import { setUpUndo } from "./undo";
import { setUpWholeAnswer } from "./whole-answer";
import { language, switchLanguage, useWords } from "./words";

async function translate(): Promise<void> {
  useWords(await mainEngine.ask("words", {}));
  byId("language").lang = language() === "ko" ? "en" : "ko";
  await Promise.all([listExamples(), listMistakes()]);
}

async function start(): Promise<void> {
  setUpTheme();
  const [example] = await Promise.all([mainEngine.ask("example", { name: "board" }), translate()]);
  setUpSession();
  setUpInput();
  setUpAnswer();
  setUpWholeAnswer();
  setUpModes();
  setUpMaker();
  setUpSharing();
  setUpGallery(() => enter("solution"));
  setUpJudge();
  setUpUndo();
  setUpNavigation();
  onClick("language", () => {
    switchLanguage();
    run(translate());
  });
  addEventListener("keydown", ({ key, isComposing, target }) => {
    const isInEditor = target instanceof Element && target.closest(".code");
    const isTaken = isComposing || isInEditor || document.querySelector("dialog[open]");
    if (key === "Escape" && !isTaken && !cancelSearch()) stopJudging();
  });
  setUpKeeping(example);
  await openSharedWork();
  byId("unsupported").remove();
  byId("page").hidden = false;
}

void start();
