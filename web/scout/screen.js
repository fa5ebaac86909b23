// Scout: a player's habits, openings and form, from the base of games.

import { query } from "../app/query.js";
import { Shelf } from "../app/storage.js";
import { showExample } from "../base/examples.js";
import { baseButton, baseWanted } from "../base/files.js";
import { conditionsText, FilterForm } from "../base/filter.js";
import { Job } from "../base/job.js";
import { askBase, base, loadBase } from "../base/store.js";
import { host } from "../host/index.js";
import { button } from "../ui/buttons.js";
import { act, h } from "../ui/dom.js";
import { form, submitButton } from "../ui/forms.js";
import { announce } from "../ui/notices.js";
import { tabsView } from "../ui/tabs.js";
import { capital } from "../ui/words.js";
import { habitsView, openingsView, phasesView } from "./report.js";
import { trendsView } from "./trends.js";
import { usesView } from "./uses.js";

/**
 * @import { GameFilter, MoveInGame, Scouted, Trends } from "api"
 * @typedef {object} Dossier
 * @property {GameFilter} filter
 * @property {Scouted} scouted
 * @property {boolean} isPartial
 */

/** One thread does all the work here, so it gets less than the command line gives to all. */
const EFFORT = { depth: 16, reviews: 60 };
const TABS = ["Habits", "Openings", "Phases", "Trend"];

/** The last report, so that a reload need not work it out again. @type {Shelf<Dossier>} */
const shelf = new Shelf("scouted");
const regulars = query(() => askBase("find_player", { name: "" }));
const [scouting, trending] = [new Job(), new Job()];

let fields = new FilterForm({});
/** @type {Dossier | undefined} */
let dossier;
/**
 * They point to games by number, and so hold for one revision of the base.
 * @type {{ of: Dossier, revision: number, trends: Trends } | undefined}
 */
let found;
/** Whether the form is on show although there is a report. */
let isChoosing = false;
/** Whether the report has just taken the place of the form, and so of what had the focus. */
let isNew = false;
let tab = "Habits";

/** @type {import("../app/router.js").Screen} */
export const scout = {
  name: "scout",
  title: "Scout",
  async enter({ player }) {
    if (!dossier && !scouting.isRunning) {
      dossier = await shelf.get("last");
      fields = new FilterForm(dossier?.filter ?? fields.draft);
    }
    if (player && player !== dossier?.filter.player && !scouting.isRunning) {
      [dossier, fields] = [undefined, new FilterForm({ player })];
      act(async () => {
        await loadBase();
        if (base.games > 0) await run();
      });
    }
  },
  address: () => ({ player: dossier?.filter.player ?? fields.draft.player }),
  view: () =>
    h(
      ".sheet.stack.scout",
      null,
      (!dossier || isChoosing) && formView(),
      dossier && dossierView(dossier),
    ),
};

async function run() {
  const filter = fields.draft.player?.trim() && (await fields.read());
  if (!filter) return;
  trending.abandon();
  const scouted = await scouting.run((options) => askBase("scout", { filter, ...EFFORT }, options));
  [dossier, tab] = [{ filter, scouted, isPartial: scouting.wasStopped }, "Habits"];
  [isChoosing, isNew] = [false, true];
  announce(`${scouted.report.player}: ${scouted.overview}`);
  // It can always be worked out again.
  shelf.put("last", dossier).catch(() => {});
}

function formView() {
  const about = "find where a player keeps losing discs, and how to punish it";
  const hasConditions = conditionsText(fields.draft) !== "";
  const search = form(
    run,
    fields.nameView("player", "Player", run, {
      placeholder: "A name, or a part of one",
      required: true,
    }),
    !fields.draft.player && base.games > 0 && !base.isLoading && regularsView(),
    h(
      "details",
      null,
      h(
        "summary",
        null,
        "Which games",
        hasConditions && h("span.muted", null, ` · ${conditionsText(fields.draft)}`),
      ),
      h(".stack", null, fields.restView(run)),
    ),
    h(".row.even", null, submitButton("Scout"), baseButton()),
  );
  return h(
    "section.card.stack",
    null,
    h("h2", null, "Scout a player"),
    baseWanted(about) ?? [h("p.muted", null, `${capital(about)}.`), search],
    scouting.view(),
  );
}

/** A few names to try. */
function regularsView() {
  const names = regulars(base.revision).answer?.candidates.map((name) =>
    button(name, () => {
      fields.draft.player = name;
      return run();
    }),
  );
  return h(".name-field", null, h(".row", null, names));
}

function toggleForm() {
  isChoosing = !isChoosing;
}

/** @param {HTMLElement} heading */
function takeFocus(heading) {
  if (isNew) heading.focus();
  isNew = false;
}

/** @param {Dossier} shown */
function dossierView(shown) {
  const { scouted, filter, isPartial } = shown;
  const conditions = conditionsText(filter);
  /** @type {Record<string, () => import("../ui/dom.js").Child>} */
  const views = {
    Habits: () => habitsView(scouted),
    Openings: () => openingsView(scouted.report),
    Phases: () => phasesView(scouted.report),
    Trend: () => trendView(shown),
  };
  /** @param {string} title */
  const choose = (title) => {
    tab = title;
    return title === "Trend" && !trendsOf(shown) && base.games > 0 && findTrends(shown);
  };
  return [
    h(
      "section.card.stack",
      null,
      h(
        ".row.spread",
        null,
        h("h2", { tabindex: -1, drawn: takeFocus }, h("bdi", null, scouted.report.player)),
        button("Change", toggleForm, { icon: "search", "aria-expanded": isChoosing }),
      ),
      h(
        "p",
        null,
        scouted.overview,
        conditions && h("span.muted", null, ` ${capital(conditions)}.`),
      ),
      isPartial && h("p.bad", null, "It was stopped, so this has only what was finished."),
      usesView(scouted),
    ),
    tabsView(TABS, tab, choose, h(".stack", null, views[tab]?.())),
  ];
}

/** @param {Dossier} shown */
function trendsOf(shown) {
  return found?.of === shown && found.revision === base.revision ? found.trends : undefined;
}

/** @param {Dossier} shown */
async function findTrends(shown) {
  const { filter } = shown;
  const trends = await trending.run((options) => askBase("find_trends", { filter }, options));
  found = { of: shown, revision: base.revision, trends };
}

/** @param {Dossier} shown */
function trendView(shown) {
  /** @param {MoveInGame} move */
  const open = async ({ index, ply }) => {
    const { game } = await askBase("get_game", { index });
    return showExample(await host.run("edit_game", { game, edit: { go_to: ply } }));
  };
  const trends = trendsOf(shown);
  const start = button("Review their games", base.games > 0 && (() => findTrends(shown)));
  return trending.view() ?? (trends ? trendsView(trends, open) : start);
}
