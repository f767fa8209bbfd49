/** @import { Page } from "../../lib/router.js" */
/** @import { Hours, Shift } from "../../lib/types.js" */
import { fill, h } from "../../lib/dom.js";
import { capitalize } from "../../lib/format.js";
import { card } from "../../ui/content.js";
import { asField, linesField, readAll, selectField, switchField, textField } from "../../ui/fields.js";
import { repeater } from "../../ui/repeater.js";
import { settingsForm } from "./settings-form.js";

const week = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const usualShift = { days: week.slice(0, 6), open: "10:00", close: "18:00" };

/** @param {Page} page */
export function hours({ agent }) {
  /** @type {Hours} */
  const value = agent.hours ?? { timeZone: "Asia/Kolkata", shifts: [usualShift] };
  const zones = [value.timeZone, "Asia/Kolkata", "UTC", ...Intl.supportedValuesOf("timeZone")].sort();
  const fields = {
    timeZone: selectField({
      name: "hours.timeZone",
      label: "Time zone",
      value: value.timeZone,
      options: Object.fromEntries(zones.map((zone) => [zone, zone.replaceAll("_", " ")])),
    }),
    shifts: repeater({
      name: "hours.shifts",
      label: "Shifts",
      hint: "A shift that closes at or before its opening time runs into the next day.",
      noun: "shift",
      value: value.shifts,
      blank: usualShift,
      row: shiftRow,
    }),
    holidays: linesField({
      name: "hours.holidays",
      label: "Holidays",
      hint: "One date on each line, as YYYY-MM-DD.",
      value: value.holidays,
    }),
  };
  const details = h("div.stack");
  const enabled = switchField({
    name: "hours",
    label: "Tell customers when the team is back",
    hint: "Without hours, a handover names no time.",
    value: Boolean(agent.hours),
    onchange: draw,
  });
  function draw() {
    details.hidden = !enabled.read();
    fill(details, !details.hidden && Object.values(fields));
  }
  draw();
  return settingsForm(
    agent,
    () => ({ hours: enabled.read() ? readAll(fields) : null }),
    card(
      { title: "Working hours", text: "When your team is at work. The bot answers around the clock." },
      enabled,
      details,
    ),
  );
}

/** @param {Shift} shift */
function shiftRow(shift) {
  const chosen = shift.days.map((day) => day.toLowerCase());
  const boxes = week.map((day) => h("input", { type: "checkbox", value: day, checked: chosen.includes(day) }));
  /** @type {(name: string, label: string, value: string) => ReturnType<typeof textField>} */
  const time = (name, label, value) =>
    textField({ name, label, type: "time", required: true, value: value.replace("24:00", "00:00") });
  const times = { open: time("open", "Opens", shift.open), close: time("close", "Closes", shift.close) };
  const days = h(
    "fieldset.field",
    h("legend", "Days"),
    h(
      "div.segmented.days",
      boxes.map((box) => h("label", box, capitalize(box.value))),
    ),
  );
  return asField(h("div.shift", days, times.open, times.close), () => ({
    days: boxes.filter((box) => box.checked).map((box) => box.value),
    ...readAll(times),
  }));
}
